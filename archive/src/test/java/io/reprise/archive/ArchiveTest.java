package io.reprise.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout and run through a link, on a Java that has no compiler. */
@Timeout(240)
class ArchiveTest {
    private static final String VERSION = System.getProperty("reprise.version");
    private static final String RUNTIME_MODULES =
            "java.se,jdk.unsupported,jdk.httpserver,jdk.crypto.ec,jdk.zipfs,jdk.management,jdk.naming.dns,jdk.net";

    @TempDir
    static Path disk;

    private static Path installation;

    @TempDir
    Path home;

    private final List<ProcessHandle> started = new ArrayList<>();

    @BeforeAll
    static void unpack() throws Exception {
        Path parent = Files.createDirectory(disk.resolve("my programs"));
        finish(new ProcessBuilder("tar", "-xzf", "target/reprise-" + VERSION + ".tar.gz", "-C", parent.toString()));
        installation = parent.resolve("reprise-" + VERSION);
        Files.createSymbolicLink(disk.resolve("reprise"), installation.resolve("bin/reprise"));
        String jlink = Path.of(System.getProperty("java.home"), "bin", "jlink").toString();
        finish(new ProcessBuilder(jlink, "--add-modules", RUNTIME_MODULES, "--output", disk + "/jre"));
    }

    @AfterEach
    void stop() {
        started.forEach(ProcessHandle::destroyForcibly);
        started.forEach(process -> process.onExit().join());
    }

    @Test
    void theDemoObeysAPolicyAppliedWithTheCli() throws Exception {
        Process demo = reprise(Map.of("REPRISE_PORT", "0"), "demo").start();
        started.add(demo.toHandle());
        List<URI> links = demo.inputReader(UTF_8)
                .lines()
                .filter(line -> line.contains("http://"))
                .limit(2)
                .map(line -> URI.create(line.substring(line.indexOf("http://"))))
                .toList();
        demo.descendants().forEach(started::add);
        URI server = links.get(0).resolve("/");
        Files.writeString(home.resolve("orders.yaml"), "services: {orders: {calls: {inventory: {retries: 1}}}}");

        finish(reprise(Map.of("REPRISE_URL", server.toString()), "apply", "orders.yaml", "--overwrite"));

        HttpRequest.Builder probe =
                HttpRequest.newBuilder(links.get(1).resolve("probe")).POST(BodyPublishers.noBody());
        await().atMost(Duration.ofSeconds(60)).until(() -> fetch(probe).contains("\"attempts\":2"));
        assertThat(fetch(HttpRequest.newBuilder(server))).contains("<title>Reprise");
        assertThat(home.resolve(".local/share/reprise/demo/admin-token")).exists();
    }

    @Test
    void everyArtifactOfTheBomComesWithItsPomSourcesAndJavadoc() throws IOException {
        List<String> artifacts = Pattern.compile("<artifactId>(.*?)</artifactId>")
                .matcher(Files.readString(artifact("reprise-bom", ".pom")))
                .results()
                .map(found -> found.group(1))
                .filter(name -> !name.equals("reprise-bom") && !name.endsWith("-parent"))
                .toList();

        assertThat(artifacts).contains("reprise-agent", "reprise-kafka");
        for (String name : artifacts) {
            assertThat(artifact(name, ".pom")).exists();
            assertThat(entries(artifact(name, ".jar"))).anyMatch(entry -> entry.endsWith(".class"));
            assertThat(entries(artifact(name, "-sources.jar"))).anyMatch(entry -> entry.endsWith(".java"));
            assertThat(entries(artifact(name, "-javadoc.jar"))).contains("index.html");
        }
        assertThat(Stream.of("reprise-parent", "reprise-agent-parent"))
                .allMatch(name -> Files.exists(artifact(name, ".pom")));
    }

    private static Path artifact(String name, String ending) {
        return installation.resolve(Path.of("maven/io/reprise", name, VERSION, name + "-" + VERSION + ending));
    }

    private static List<String> entries(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return file.stream().map(Object::toString).toList();
        }
    }

    private ProcessBuilder reprise(Map<String, String> settings, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(disk.resolve("reprise").toString()).directory(home.toFile());
        command.command().addAll(List.of(arguments));
        command.environment().clear();
        command.environment().putAll(settings);
        command.environment()
                .putAll(Map.of("HOME", home.toString(), "JAVA_HOME", disk + "/jre", "PATH", "/usr/bin:/bin"));
        return command.redirectErrorStream(true);
    }

    private static void finish(ProcessBuilder command) throws Exception {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private static String fetch(HttpRequest.Builder request) throws Exception {
        return HttpClient.newHttpClient()
                .send(request.version(HttpClient.Version.HTTP_1_1).build(), BodyHandlers.ofString())
                .body();
    }
}
