package io.reprise.server.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.policy.file.Export;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExampleTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern YAML = Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL);
    private static final List<String> OF_OTHER_SYSTEMS = List.of("spring.", "scrape_configs:");

    @Test
    void theExampleFileDoesWhatItSays() throws IOException {
        Fleet fleet = new Fleet().apply(Files.readString(ROOT.resolve("examples/policy.yaml")));

        assertThat(fleet.explain("edge", "orders").retries()).isEqualTo(1);
        assertThat(fleet.explain("orders", "orders-db").retries()).isZero();
        assertThat(fleet.explain("orders", "carrier").retries()).isEqualTo(1);
        assertThat(fleet.explain("orders", "payments").retries()).isEqualTo(2);
        assertThat(fleet.explain("orders", "payments", "charge").retries()).isEqualTo(3);
        assertThat(fleet.explain("orders", "payments", "refund").retries()).isZero();
        assertThat(fleet.explain("orders", "order-events").notes()).isEmpty();
        assertThat(fleet.propose(Export.file(fleet.catalog)).changes()).isEmpty();
    }

    /** Each stands alone, as a reader who copies it to a new server finds it. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("policyFilesInTheDocs")
    void everyPolicyFileInTheDocsApplies(String file) {
        assertThat(new Fleet().refusalsForAdmin(file)).isEmpty();
    }

    static List<Named<String>> policyFilesInTheDocs() throws IOException {
        List<Named<String>> files = new ArrayList<>();
        try (DirectoryStream<Path> pages = Files.newDirectoryStream(ROOT.resolve("docs"), "*.md")) {
            for (Path page : pages) {
                YAML.matcher(Files.readString(page))
                        .results()
                        .map(block -> block.group(1))
                        .filter(file -> OF_OTHER_SYSTEMS.stream().noneMatch(file::startsWith))
                        .forEach(file -> files.add(Named.of(page.getFileName() + ": " + file, file)));
            }
        }
        return files;
    }
}
