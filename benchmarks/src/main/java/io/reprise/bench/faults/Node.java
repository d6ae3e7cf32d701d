package io.reprise.bench.faults;

import io.reprise.bench.Processes;
import io.reprise.launcher.Api;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A packaged server that comes back on the same port and directory. */
final class Node implements AutoCloseable {
    private static final int LINES_KEPT = 40;

    final Path data;
    private final Map<String, String> settings;
    private final ConcurrentLinkedDeque<String> lastLines = new ConcurrentLinkedDeque<>();
    private volatile LocalServer server;

    Node(Path data, Map<String, String> shared) throws IOException, InterruptedException {
        this.data = data;
        settings = new HashMap<>(shared);
        settings.putAll(
                Map.of("REPRISE_DATA_DIR", data.toString(), "REPRISE_PORT", "0", "JDK_JAVA_OPTIONS", "-Xmx512m"));
        server = LocalServer.start(settings, this::keep);
        settings.put("REPRISE_PORT", Integer.toString(url().getPort()));
    }

    private void keep(String line) {
        if (!line.startsWith("\tat ")) {
            lastLines.add(line);
        }
        if (lastLines.size() > LINES_KEPT) {
            lastLines.poll();
        }
    }

    List<String> lastLines() {
        return List.copyOf(lastLines);
    }

    URI url() {
        return server.url();
    }

    Api api() {
        return server.api();
    }

    long pid() {
        return server.process().pid();
    }

    void kill() throws InterruptedException {
        server.process().destroyForcibly().waitFor();
    }

    void start() throws IOException, InterruptedException {
        server = LocalServer.start(settings, this::keep);
    }

    /** From now on the kernel refuses its writes past this place in any file. */
    void limitFiles(String bytes) throws IOException, InterruptedException {
        Processes.run("prlimit", "--pid", Long.toString(pid()), "--fsize=" + bytes + ":");
    }

    @Override
    public void close() {
        server.close();
    }
}
