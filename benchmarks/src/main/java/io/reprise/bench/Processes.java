package io.reprise.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Runs other programs, and asks other JVMs what they hold. */
public final class Processes {
    private static final Pattern LIVE_BYTES = Pattern.compile("(?m)^Total\\s+\\d+\\s+(\\d+)");

    private Processes() {}

    /** Returns what the program printed. */
    public static String run(String... command) throws IOException, InterruptedException {
        return run(new ProcessBuilder(command));
    }

    public static String run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command.command().get(0) + " failed: " + printed);
        }
        return printed;
    }

    /** After a full collection. */
    public static double liveMegabytes(long pid) throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return number(LIVE_BYTES, run(jcmd, Long.toString(pid), "GC.class_histogram")) / 1e6;
    }

    /** The first group of the first match. */
    public static double number(Pattern pattern, String text) {
        return Double.parseDouble(
                pattern.matcher(text).results().findFirst().orElseThrow().group(1));
    }
}
