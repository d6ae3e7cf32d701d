package io.reprise.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server process that ends when this one does, and the address that it said it listens on. */
record Child(Process process, String address) {
    private static final int START_SECONDS = 120;
    private static final int STOP_SECONDS = 10;

    /** Returns once a line of its output matches {@code readyLine}, whose first group is the address. */
    static Child start(ProcessBuilder command, Pattern readyLine, Consumer<String> output)
            throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
        tether(process);
        try {
            return new Child(process, watch(process, readyLine, output).get(START_SECONDS, TimeUnit.SECONDS));
        } catch (ExecutionException | TimeoutException e) {
            stop(process);
            Throwable cause = e.getCause();
            throw new IOException(cause == null ? "The server did not start in time." : cause.getMessage(), e);
        }
    }

    void stop() {
        stop(process);
    }

    /** Shutdown hooks do not run on kill -9. A shell that reads a pipe from this process notices any kind of death. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the shell.
    private static void tether(Process process) throws IOException {
        Process shell = new ProcessBuilder("sh", "-c", "read -r _; kill " + process.pid()).start();
        process.onExit().thenRun(shell::destroyForcibly);
    }

    private static CompletableFuture<String> watch(Process process, Pattern readyLine, Consumer<String> output) {
        CompletableFuture<String> ready = new CompletableFuture<>();
        Thread reader = new Thread(() -> {
            String last = "The server ended without a word.";
            try (BufferedReader lines = process.inputReader(UTF_8)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    // Of a stack trace, this keeps the deepest cause.
                    last = line.isEmpty() || Character.isWhitespace(line.charAt(0)) ? last : line;
                    output.accept(line);
                    Matcher matcher = readyLine.matcher(line);
                    if (matcher.find()) {
                        ready.complete(matcher.group(1));
                    }
                }
            } catch (IOException e) {
                last = e.toString();
            }
            ready.completeExceptionally(new IOException(last));
        });
        reader.setDaemon(true);
        reader.start();
        return ready;
    }

    private static void stop(Process process) {
        process.destroy();
        try {
            if (!process.waitFor(STOP_SECONDS, TimeUnit.SECONDS)) {
                process.destroyForcibly().waitFor();
            }
        } catch (InterruptedException e) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
        }
    }
}
