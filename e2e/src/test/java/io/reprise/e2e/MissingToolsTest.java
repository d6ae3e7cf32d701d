package io.reprise.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.e2e.Packaged.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ./reprise demo} in a fresh copy, on a PATH that holds only what the test puts there. */
class MissingToolsTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource({
        ", , Java was not found",
        "1.8.0_402, v22.12.0, Java 8 is too old",
        "11.0.2, v22.12.0, Java 11 is too old",
        "17.0.1, , Node.js and npm were not found",
        "25, v18.19.0, Node.js 18.19 is too old",
        "21.0.3, v20.11.1, Node.js 20.11 is too old"
    })
    void aMissingOrOldToolGetsOneClearLine(String java, String node, String expected) throws Exception {
        Path bin = Files.createDirectory(home.resolve("bin"));
        Files.createDirectory(home.resolve("scripts"));
        for (String script : List.of("reprise", "scripts/build.sh", "scripts/run.sh")) {
            Files.copy(Packaged.ROOT.resolve(script), home.resolve(script));
        }
        Packaged.run(new ProcessBuilder("bash", "-c", "ln -s $(type -P dirname sed) \"$0\"", bin.toString()));
        if (java != null) {
            fake(bin, "echo 'openjdk full version \"" + java + "\"' >&2", "java", "javac");
        }
        if (node != null) {
            fake(bin, "echo " + node, "node", "npm");
        }
        ProcessBuilder demo = new ProcessBuilder("bash", home.resolve("reprise").toString(), "demo");
        demo.environment().clear();
        demo.environment().put("PATH", bin.toString());

        Finished run = Packaged.run(demo);

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains(expected).hasLineCount(1);
    }

    private static void fake(Path bin, String body, String... names) throws IOException {
        for (String name : names) {
            assertThat(Files.writeString(bin.resolve(name), "#!/bin/sh\n" + body + "\n")
                            .toFile()
                            .setExecutable(true))
                    .isTrue();
        }
    }
}
