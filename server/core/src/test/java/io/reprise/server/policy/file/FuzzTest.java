package io.reprise.server.policy.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.lint.Linter;
import io.reprise.server.policy.lint.Observed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 3000);

    @Test
    void aDamagedFileIsRefusedClearlyOrWorksThroughout() throws IOException {
        List<byte[]> originals = List.of(
                ExportTest.EVERYTHING.getBytes(UTF_8),
                Files.readAllBytes(Path.of("../../examples/policy.yaml")),
                new ObjectMapper()
                        .writerWithDefaultPrettyPrinter()
                        .writeValueAsBytes(new Yaml().load(ExportTest.EVERYTHING)),
                "x-a: &a {retries: 1, backoff: &b {base: 1s}}\ntemplates:\n  t:\n    <<: *a\n  u:\n    backoff: *b\n"
                        .getBytes(UTF_8));
        Mutator mutator = new Mutator(11);
        int accepted = 0;
        for (int i = 0; i < ROUNDS; i++) {
            byte[] damaged = mutator.damage(originals.get(i % originals.size()));
            try {
                accepted += isAccepted(damaged) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("Round " + i + ":\n" + new String(damaged, UTF_8), e);
            }
        }
        assertThat(accepted).isBetween(ROUNDS / 50, ROUNDS / 2);
    }

    private static boolean isAccepted(byte[] text) {
        Document document = Document.ofFile(text);
        Proposal proposal = new Proposal(Catalog.EMPTY, document.edits());
        List<Refusal> refusals = new ArrayList<>(document.refusals());
        refusals.addAll(document.locate(proposal.refusals(true, Declarations.NONE, Fleet.START)));
        for (Refusal refusal : refusals) {
            Mutator.assertClear(refusal.cause());
            if (refusal.line() == null) {
                assertThat(refusal.cause()).containsAnyOf("not UTF-8", "is empty");
            }
        }
        if (!refusals.isEmpty()) {
            return false;
        }
        Catalog catalog = proposal.after();
        Document exported = Fleet.read(Export.file(catalog));
        assertThat(exported.refusals()).isEmpty();
        assertThat(new Proposal(catalog, exported.edits()).changes()).isEmpty();
        new Linter(catalog, Declarations.NONE, Observed.NOTHING, Fleet.START)
                .fleet(route -> true)
                .forEach(finding -> assertThat(finding.fix()).isNotBlank());
        return true;
    }
}
