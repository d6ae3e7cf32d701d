package io.reprise.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged server, running as a child of this process. */
public final class LocalServer implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("Reprise is ready at (\\S+)");
    private static final int START_SECONDS = 120;
    private static final int STOP_SECONDS = 10;

    private final Process process;
    private final URI url;
    private final String adminToken;

    private LocalServer(Process process, URI url, String adminToken) {
        this.process = process;
        this.url = url;
        this.adminToken = adminToken;
    }

    /**
     * Starts the jar that the system property {@code reprise.server.jar} names, and returns once it is ready.
     *
     * @param settings the server's {@code REPRISE_*} variables, with {@code REPRISE_DATA_DIR}; none are inherited
     * @param output is given each line that the server prints
     * @throws IOException with the server's last line if it does not start
     */
    public static LocalServer start(Map<String, String> settings, Consumer<String> output)
            throws IOException, InterruptedException {
        String jar = Objects.requireNonNull(System.getProperty("reprise.server.jar"), "reprise.server.jar is not set");
        Process process = java(settings, "-jar", jar).redirectErrorStream(true).start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
        tether(process);
        try {
            URI url = watch(process, output).get(START_SECONDS, TimeUnit.SECONDS);
            String given = settings.getOrDefault("REPRISE_ADMIN_TOKEN", "");
            Path tokenFile = Path.of(Objects.requireNonNull(settings.get("REPRISE_DATA_DIR")), "admin-token");
            return new LocalServer(process, url, (given.isBlank() ? Files.readString(tokenFile) : given).strip());
        } catch (ExecutionException | TimeoutException e) {
            stop(process);
            Throwable cause = e.getCause();
            throw new IOException(cause == null ? "The server did not start in time." : cause.getMessage(), e);
        }
    }

    /** A command for this process's Java, with only the given {@code REPRISE_*} variables. */
    public static ProcessBuilder java(Map<String, String> settings, String... arguments) {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("REPRISE_"));
        builder.environment().putAll(settings);
        return builder;
    }

    /** Shutdown hooks do not run on kill -9. A shell that reads a pipe from this process notices any kind of death. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the shell.
    private static void tether(Process process) throws IOException {
        Process shell = new ProcessBuilder("sh", "-c", "read -r _; kill " + process.pid()).start();
        process.onExit().thenRun(shell::destroyForcibly);
    }

    private static CompletableFuture<URI> watch(Process process, Consumer<String> output) {
        CompletableFuture<URI> ready = new CompletableFuture<>();
        Thread reader = new Thread(() -> {
            String last = "The server ended without a word.";
            try (BufferedReader lines = process.inputReader(UTF_8)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    last = line;
                    output.accept(line);
                    Matcher matcher = READY.matcher(line);
                    if (matcher.find()) {
                        ready.complete(URI.create(matcher.group(1)));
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

    public URI url() {
        return url;
    }

    public String adminToken() {
        return adminToken;
    }

    /** The REST API, as the admin. */
    public Api api() {
        return new Api(url, adminToken);
    }

    public Process process() {
        return process;
    }

    @Override
    public void close() {
        stop(process);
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
