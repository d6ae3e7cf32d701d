package io.reprise.launcher;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A real Prometheus or Alertmanager from the PATH, on a free loopback port. */
public final class Monitor implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("Listening on.* address=(\\S+)");

    private final Child child;

    private Monitor(String program, Path directory, String config, String... options)
            throws IOException, InterruptedException {
        Path file = Files.writeString(Files.createDirectories(directory).resolve("config.yaml"), config);
        ProcessBuilder command =
                new ProcessBuilder(program, "--config.file=" + file, "--web.listen-address=127.0.0.1:0");
        command.command().addAll(List.of(options));
        child = Child.start(command, LISTENING, line -> {});
    }

    public static Monitor alertmanager(Path directory, String config) throws IOException, InterruptedException {
        return new Monitor(
                "prometheus-alertmanager",
                directory,
                config,
                "--storage.path=" + directory,
                "--cluster.listen-address=");
    }

    public static Monitor prometheus(Path directory, String config) throws IOException, InterruptedException {
        return new Monitor("prometheus", directory, config, "--storage.tsdb.path=" + directory.resolve("data"));
    }

    public URI url() {
        return URI.create("http://" + child.address());
    }

    @Override
    public void close() {
        child.stop();
    }
}
