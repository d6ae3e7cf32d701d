package io.reprise.server.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.policy.file.Export;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ExampleTest {
    private static final Path ROOT = Path.of("../..");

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

    @Test
    void everyFileInTheReferenceApplies() throws IOException {
        List<String> files = Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve("docs/policies.md")))
                .results()
                .map(block -> block.group(1))
                .toList();

        assertThat(files)
                .isNotEmpty()
                .allSatisfy(
                        file -> assertThat(new Fleet().refusalsForAdmin(file)).isEmpty());
    }
}
