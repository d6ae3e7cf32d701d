package io.reprise.server.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.server.Variables;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PremisesTest {
    @TempDir
    Path temp;

    @Test
    void bindsToLoopbackAndCreatesTheDataDirectoryForItsOwnerOnly() throws Exception {
        try (Premises premises = claim("0", temp.resolve("new/data"))) {
            assertThat(premises.host()).isEqualTo("127.0.0.1");
            assertThat(premises.port()).isPositive();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(premises.dataDir())))
                    .isEqualTo("rwx------");
        }
    }

    @Test
    void theDatabaseIsForItsOwnerOnlyInAnyDirectory() throws Exception {
        claim("0", temp).close();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(temp.resolve("reprise.mv.db"))))
                .isEqualTo("rw-------");
    }

    @Test
    void namesAPortInUse() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> claim("" + taken.getLocalPort(), temp))
                    .hasMessageContainingAll("port " + taken.getLocalPort(), "REPRISE_PORT");
        }
    }

    @Test
    void namesTheSettingThatIsWrong() throws Exception {
        Path file = Files.createFile(temp.resolve("file"));
        assertThatThrownBy(() -> Premises.claim(
                        new Variables(Map.of("REPRISE_DB_URL", "jdbc:postgresql:x", "REPRISE_PORT", "0"))))
                .hasMessageContaining("REPRISE_DB_URL");
        assertThatThrownBy(() -> claim("http", temp)).hasMessageContainingAll("REPRISE_PORT", "'http'");
        assertThatThrownBy(() -> claim("70000", temp)).hasMessageContaining("0 to 65535");
        assertThatThrownBy(() -> claim("0", file)).hasMessageContaining("REPRISE_DATA_DIR");
        assertThatThrownBy(() -> claim("0", temp.resolve("a;b"))).hasMessageContaining("semicolon");
    }

    private static Premises claim(String port, Path dataDir) {
        return Premises.claim(new Variables(Map.of("REPRISE_PORT", port, "REPRISE_DATA_DIR", dataDir.toString())));
    }
}
