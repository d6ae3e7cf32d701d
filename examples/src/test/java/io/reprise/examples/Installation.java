package io.reprise.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** The agent's artifacts in a temporary Maven repository. The user's own repository is only read. */
final class Installation {
    static final Path ROOT = Path.of(System.getProperty("reprise.root")).normalize();

    private static final String VERSION = System.getProperty("reprise.version");

    private final Path disk;

    /** Copies what {@code install} would. Running that would rebuild the jars under the build that is testing them. */
    Installation(Path disk) throws Exception {
        this.disk = disk;
        install(ROOT);
        for (Path module : modules("agent")) {
            install(module);
        }
    }

    static List<Path> modules(String prefix) throws XPathExpressionException {
        return read(ROOT, "modules/module").stream()
                .filter(module -> module.startsWith(prefix))
                .map(ROOT::resolve)
                .toList();
    }

    /** The texts at a path in a module's pom. */
    static List<String> read(Path module, String path) throws XPathExpressionException {
        String anyNamespace = "/*/" + path.replaceAll("\\w+", "*[local-name()='$0']");
        InputSource pom = new InputSource(module.resolve("pom.xml").toUri().toString());
        NodeList nodes =
                (NodeList) XPathFactory.newInstance().newXPath().evaluate(anyNamespace, pom, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }

    private void install(Path module) throws Exception {
        String artifact = read(module, "artifactId").get(0);
        Path directory = Files.createDirectories(disk.resolve("repository/io/reprise/" + artifact + "/" + VERSION));
        Files.copy(module.resolve("pom.xml"), directory.resolve(artifact + "-" + VERSION + ".pom"));
        Path jar = module.resolve("target/" + artifact + ".jar");
        if (Files.exists(jar)) {
            Files.copy(jar, directory.resolve(artifact + "-" + VERSION + ".jar"));
        }
    }

    /** Builds a copy of an example, and returns the copy's {@code target} directory. */
    Path build(String example) throws IOException, InterruptedException {
        Path source = ROOT.resolve("examples/" + example);
        Path copy = disk.resolve(example);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(each -> !each.startsWith(source.resolve("target")))
                    .toList()) {
                Files.copy(file, copy.resolve(source.relativize(file)));
            }
        }
        Path log = copy.resolve("build.log");
        ProcessBuilder maven = new ProcessBuilder(
                        ROOT.resolve("mvnw").toString(),
                        "-B",
                        "-ntp",
                        "-Dmaven.repo.local=" + disk.resolve("repository"),
                        "-Dmaven.repo.local.tail=" + System.getProperty("local.repository"),
                        "-Dquarkus.analytics.disabled=true",
                        "package")
                .directory(copy.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        maven.environment().remove("MAVEN_PROJECTBASEDIR");
        maven.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
        Process process = maven.start();
        boolean built = process.waitFor(5, TimeUnit.MINUTES) && process.exitValue() == 0;
        process.destroyForcibly();
        assertThat(built).as("Building %s:%n%s", example, Files.readString(log)).isTrue();
        return copy.resolve("target");
    }
}
