package io.reprise.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.Reprise;
import java.io.IOException;
import java.nio.file.Files;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class AgentJarTest {
    @Test
    void nothingInItCanClashWithTheHostsLibraries() throws IOException {
        try (JarFile jar = new JarFile(Packaged.AGENT.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .contains("io/reprise/shaded/io/grpc/Status.class")
                    .allMatch(name ->
                            name.matches("io/reprise/.*|META-INF/(MANIFEST.MF|reprise/.*|services/io\\.reprise\\..*)"));
        }
    }

    @Test
    void theCoreIsThereWhole() throws IOException {
        try (JarFile jar = new JarFile(Packaged.AGENT.toFile());
                JarFile core = new JarFile(Packaged.ROOT
                        .resolve("agent/core/target/reprise-core.jar")
                        .toFile())) {
            assertThat(core.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> jar.getEntry(name) != null);
        }
    }

    @Test
    void itIsSmallAndCarriesItsLicences() throws IOException {
        assertThat(Files.size(Packaged.AGENT)).isLessThanOrEqualTo(3_000_000);
        try (JarFile jar = new JarFile(Packaged.AGENT.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName))
                    .contains("META-INF/reprise/LICENSE", "META-INF/reprise/NOTICE");
        }
    }

    @Test
    void dependingOnItBringsNoOtherJar() {
        assertThatThrownBy(() -> Class.forName("io.reprise.proto.SnapshotFile"))
                .isInstanceOf(ClassNotFoundException.class);
        assertThat(Reprise.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath())
                .matches(".*/reprise-agent[^/]*\\.jar");
    }
}
