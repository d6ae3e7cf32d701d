package io.reprise.server.policy.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Fleet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    static final String EVERYTHING = """
            layers: {Gateway: {cap: 2, defaults: {mode: observe}}}
            templates:
              t:
                retries: 1
                backoff: {base: 1.5s, multiplier: 1.5, max: 1m, jitter: proportional, spread: 0.01%, immediateFirst: yes}
                retryOn: [transient, 5xx, java.io.IOException]
                neverRetryOn: []
                budget: {tokens: 20, perSuccess: 0.001}
                breaker: {failureRate: 0.3, minCalls: 5, window: 5s, openFor: 1s, probes: 1}
            services:
              a:
                layer: service
                hosts: [a.local, "[::1]:8443"]
                external: true
                asTarget: {maxRetries: 1, brake: off, idempotency: keyed, attemptTimeout: none}
                calls:
                  b: {template: t, totalTimeout: 1h, operations: {o: {match: {method: get, path: "/x/*"}, backoff: {schedule: [0, 1s]}}}}
            waivers: {w: {caller: a, target: b, retries: 3, reason: "two\\nlines: #1", expires: "2031-01-01 12:00:00.5 +02:00"}}
            receivers: {oncall: {url: "http://localhost/private-path", secret: privateSecret000}}
            alerts: {retry-spike: {enabled: false, receivers: [oncall], threshold: 0.5}}
            """;

    @Test
    void anExportAppliesBackWithNoChangeEvenForAnEditorAndHoldsNoSecret() {
        Fleet fleet = new Fleet().apply(EVERYTHING);
        String export = Export.file(fleet.catalog);

        assertThat(export).doesNotContain("private", "&id");
        assertThat(fleet.propose(export).changes()).isEmpty();
        assertThat(fleet.refusalsForEditor(export)).isEmpty();
        assertThat(Fleet.read(export).edits())
                .hasSameSizeAs(Fleet.read(EVERYTHING).edits());
    }

    @Test
    void anEmptyCatalogExportsAFileThatApplies() {
        assertThat(new Fleet().propose(Export.file(Catalog.EMPTY)).changes()).isEmpty();
    }

    @Test
    void theStoredFormReadsBackAsTheSameEntry() {
        for (Edit edit :
                Fleet.read(EVERYTHING.replaceAll("receivers: \\{.*", "")).edits()) {
            assertThat(Document.ofEntry(edit.id(), Export.json(edit.entry()).getBytes(UTF_8))
                            .edits())
                    .containsExactly(edit);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "~",
                "no",
                "010",
                "a: b",
                "#a",
                "*a",
                "- a",
                "it's",
                "“a”",
                "注文 🛒",
                "a\u2028b",
                "a\ufeffb",
                "<b>",
                "<<"
            })
    void anyNameSurvivesAnExport(String name) {
        Fleet fleet = new Fleet()
                .apply(
                        "{\"templates\": {\"%s\": {}}, \"services\": {\"%1$s\": {\"defaults\": {\"template\": \"%1$s\"}}}}"
                                .formatted(name));

        assertThat(fleet.catalog.services()).containsOnlyKeys(name);
        assertThat(fleet.propose(Export.file(fleet.catalog)).changes()).isEmpty();
    }
}
