package io.reprise.launcher;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The packaged server, running as a child of this process. */
public final class LocalServer implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("Reprise is ready at (\\S+)");

    private final Child child;
    private final URI url;
    private final String adminToken;

    private LocalServer(Child child, String adminToken) {
        this.child = child;
        this.url = URI.create(child.address());
        this.adminToken = adminToken;
    }

    /**
     * Starts the jar that the system property {@code reprise.server.jar} names, and returns once it is ready. Its
     * JVM gets the words of {@code reprise.server.options}.
     *
     * @param settings the server's {@code REPRISE_*} variables, with {@code REPRISE_DATA_DIR}; none are inherited
     * @param output is given each line that the server prints
     * @throws IOException with the server's last line if it does not start
     */
    public static LocalServer start(Map<String, String> settings, Consumer<String> output)
            throws IOException, InterruptedException {
        String jar = Objects.requireNonNull(System.getProperty("reprise.server.jar"), "reprise.server.jar is not set");
        Child child = Child.start(serverJava(settings, "-jar", jar), READY, output);
        String given = settings.getOrDefault("REPRISE_ADMIN_TOKEN", "");
        Path tokenFile = Path.of(Objects.requireNonNull(settings.get("REPRISE_DATA_DIR")), "admin-token");
        return new LocalServer(
                child, (given.isBlank() && Files.exists(tokenFile) ? Files.readString(tokenFile) : given).strip());
    }

    /** Like {@link #java}, with the server's options. */
    public static ProcessBuilder serverJava(Map<String, String> settings, String... arguments) {
        ProcessBuilder java = java(settings, arguments);
        java.command()
                .addAll(
                        1,
                        Pattern.compile("\\s+")
                                .splitAsStream(System.getProperty("reprise.server.options", ""))
                                .filter(word -> !word.isEmpty())
                                .toList());
        return java;
    }

    /** A command for this process's Java and compiler level, with only the given {@code REPRISE_*} variables. */
    public static ProcessBuilder java(Map<String, String> settings, String... arguments) {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addAll(
                0,
                ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .filter(option -> option.startsWith("-XX:TieredStopAtLevel="))
                        .toList());
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("REPRISE_"));
        builder.environment().putAll(settings);
        return builder;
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

    /** With another token, as for a node that keeps the admin token of the cluster it has joined. */
    public Api api(String token) {
        return new Api(url, token);
    }

    public Process process() {
        return child.process();
    }

    @Override
    public void close() {
        child.stop();
    }
}
