package io.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here opens a connection. */
class AddressTest {

    @Test
    void aLocalServerIsFoundByItsPortAndItsTokenFile(@TempDir Path data) throws IOException {
        Files.writeString(data.resolve("admin-token"), "from-file\n");
        Map<String, String> environment =
                new HashMap<>(Map.of("REPRISE_DATA_DIR", data.toString(), "REPRISE_TOKEN", ""));
        assertThat(Address.from(environment))
                .isEqualTo(new Address(List.of("http://127.0.0.1:8080"), "from-file", null));

        environment.putAll(Map.of("REPRISE_PORT", "9", "REPRISE_ADMIN_TOKEN", "admin"));
        assertThat(Address.from(environment)).isEqualTo(new Address(List.of("http://127.0.0.1:9"), "admin", null));

        environment.putAll(Map.of("REPRISE_URL", "https://reprise.example/base/", "REPRISE_TOKEN", "own"));
        assertThat(Address.from(environment))
                .isEqualTo(new Address(List.of("https://reprise.example/base"), "own", null));
    }

    @Test
    void aTokenFileWinsHoweverItWasSaved(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("token"), "\uFEFFfrom-file\r\n");
        Map<String, String> environment = Map.of(
                "REPRISE_URL",
                "https://a.example/ , https://b.example,",
                "REPRISE_TOKEN",
                "t",
                "REPRISE_TOKEN_FILE",
                file.toString());
        assertThat(Address.from(environment))
                .isEqualTo(new Address(List.of("https://a.example", "https://b.example"), "from-file", null));

        Files.writeString(file, "");
        assertThatThrownBy(() -> Address.from(environment)).hasMessageContaining("REPRISE_TOKEN_FILE");
        Files.delete(file);
        assertThatThrownBy(() -> Address.from(environment))
                .hasMessageContainingAll("REPRISE_TOKEN_FILE", file.toString());
    }

    @Test
    void aCaFileMeansThatTheTokenIsNeverSentUnencrypted() {
        assertThatThrownBy(() -> Address.from(Map.of("REPRISE_CA_FILE", "ca.pem", "REPRISE_TOKEN", "t")))
                .hasMessageContaining("not https");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://reprise.example",
                "http://127.0.0.1.example",
                "http://localhost.example",
                "http://localhost,http://b.example"
            })
    void theLocalAdminTokenNeverGoesToAnotherMachine(String url) {
        assertThatThrownBy(() -> Address.from(Map.of("REPRISE_URL", url, "REPRISE_ADMIN_TOKEN", "admin")))
                .hasMessageContaining("Set REPRISE_TOKEN");
    }

    @ParameterizedTest
    @CsvSource({
        "REPRISE_URL,localhost:9000",
        "REPRISE_URL,http://me:pw@localhost",
        "REPRISE_PORT,eighty",
        "REPRISE_PORT,70000"
    })
    void aBadVariableIsNamed(String name, String value) {
        assertThatThrownBy(() -> Address.from(Map.of(name, value, "REPRISE_TOKEN", "t")))
                .hasMessageStartingWith(name + " must be");
    }
}
