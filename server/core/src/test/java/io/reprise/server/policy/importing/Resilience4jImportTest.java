package io.reprise.server.policy.importing;

import static io.reprise.server.policy.importing.ImportFormat.RESILIENCE4J;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.policy.Backoff;
import io.reprise.policy.Breaker;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Jitter;
import io.reprise.policy.Policy;
import io.reprise.server.policy.file.tree.UnreadableException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Resilience4jImportTest {
    private static final String FILE = Imports.fixture(RESILIENCE4J);

    @Test
    void aTargetIsUnknownOnlyUntilARouteToItIsWritten() {
        String file = "resilience4j.retry.instances.ledger.maxAttempts: 2";
        Imports imports = Imports.of(ImportFormat.RESILIENCE4J, file);
        assertThat(imports.notes()).contains("No entry or agent knows these targets yet: ledger");
        assertThat(imports.read(ImportFormat.RESILIENCE4J, file).notes()).doesNotContain("No entry or agent");
    }

    @Test
    void aRetryItsBreakerAndItsTimeLimiterBecomeOneRoute() {
        Imports result = Imports.of(RESILIENCE4J, FILE, "stock=inventory");

        assertThat(result.rule("stock").sourceRetries()).isEqualTo(5);
        assertThat(result.rule("stock").timeLimiterMs()).isEqualTo(900);
        assertThat(result.notesOf("stock")).contains("Lowered from 5 retries to 2", "slowCallRateThreshold");
        assertThat(result.notes()).contains("resilience4j.bulkhead", "POST");
        Policy policy = result.policy("inventory");
        assertThat(policy.retries()).isEqualTo(2);
        assertThat(policy.backoff())
                .extracting(Backoff::base, Backoff::multiplier, Backoff::max, Backoff::jitter)
                .containsExactly(ofMillis(40), 3.0, ofMillis(100), Jitter.NONE);
        assertThat(policy.attemptTimeout()).isEqualTo(ofMillis(900));
        assertThat(policy.breaker()).isEqualTo(new Breaker(0.35, 8, ofSeconds(30), ofSeconds(60), 10));
        assertThat(policy.retryOn().names()).containsExactly("java.io.IOException");
        assertThat(policy.neverRetryOn().names()).containsExactly("java.io.FileNotFoundException", "shop.SoldOut");
        assertThat(policy.idempotency()).isEqualTo(Idempotency.AUTO);
    }

    @Test
    void placeholdersTakeTheFilesValuesOrTheirDefaults() {
        Imports result = Imports.of(RESILIENCE4J, FILE);

        assertThat(result.rule("prices"))
                .extracting(ImportedRule::sourceRetries, ImportedRule::baseDelayMs, ImportedRule::multiplier)
                .containsExactly(1, 250L, 1.0);
        assertThat(result.notes()).contains("${SHOP_ATTEMPTS:2}");
        assertThat(result.notesOf("prices")).contains("ignores enableExponentialBackoff", "every exception");
    }

    @Test
    void aNamedProfileTakesThePlaceOfTheFiles() {
        Imports result = new Imports()
                .read(RESILIENCE4J, FILE.getBytes(UTF_8), new ImportOptions("orders", List.of(), List.of("test")));

        assertThat(result.rule("stock").sourceRetries()).isZero();
        assertThat(result.notes()).contains("Not read: the settings for the profiles live");
    }

    @Test
    void whatMavenWouldFillInDoesNotStopTheImport() {
        assertThat(Imports.of(RESILIENCE4J, "info.version: @project.version@\n" + FILE)
                        .rule("stock")
                        .sourceRetries())
                .isEqualTo(5);
    }

    @Test
    void theWindowIsRaisedToFitLongWaits() {
        Imports result = Imports.of(RESILIENCE4J, FILE);

        assertThat(result.policy("mail.eu").retryWindow()).isEqualTo(ofSeconds(50));
        assertThat(result.notesOf("mail.eu")).contains("retryWindow is raised");
        assertThat(result.policy("prices").retryWindow()).isEqualTo(ofSeconds(10));
    }

    @Test
    void propertiesAreReadAsJavaReadsThem() {
        Imports result = Imports.of(
                RESILIENCE4J,
                String.join(
                        "\r\n",
                        "\ufeff# caf\u00e9 \\",
                        "resilience4j.retry.backends.b\\u00fccher.maxRetryAttempts = 9",
                        "resilience4j.retry.backends.b\\u00fccher.maxRetryAttempts = 2",
                        "resilience4j.retry.backends.bücher.retry-exceptions[0]: java.io.IOException",
                        "resilience4j.retry.backends.bücher.retry-exceptions[1]=shop.\\",
                        "    BusyException",
                        "#---",
                        "spring.config.activate.on-profile=other",
                        "resilience4j.retry.backends.bücher.maxAttempts=1"));

        assertThat(result.policy("bücher").retries()).isEqualTo(1);
        assertThat(result.policy("bücher").retryOn().names())
                .containsExactly("java.io.IOException", "shop.BusyException");
        assertThat(result.notes()).contains("lines 2 and 3");
        assertThat(result.notesOf("bücher")).contains("Version 2 ignores it");
    }

    @Test
    void aDefaultAloneBecomesTheServicesDefaultsUnlessItIsMapped() {
        String file = "resilience4j.retry.configs.default.maxAttempts: 2";

        assertThat(Imports.of(RESILIENCE4J, file).policy("anything").retries()).isEqualTo(1);
        Imports mapped = Imports.of(RESILIENCE4J, file, "default=stock");
        assertThat(mapped.policy("stock").retries()).isEqualTo(1);
        assertThat(mapped.policy("anything").retries()).isEqualTo(2);
    }

    @Test
    void instancesOfOneTargetJoinOrBecomeOperations() {
        Imports result = Imports.of(RESILIENCE4J, """
                resilience4j.circuitbreaker.instances.guard.slidingWindowSize=6
                resilience4j.retry.instances.read.maxAttempts=2
                resilience4j.retry.instances.save.maxAttempts=1
                """, "*=stock");

        assertThat(result.policy("stock").retries()).isEqualTo(1);
        assertThat(result.policy("stock").breaker().minCalls()).isEqualTo(6);
        Policy save = result.fleet
                .snapshot("orders")
                .routeTo("stock", null)
                .ruleOf("save")
                .policy();
        assertThat(save.retries()).isZero();
        assertThat(save.breaker()).isNull();
    }

    @Test
    void whatTheServiceHasIsKeptAndTheCeilingInForceBinds() {
        Imports result = new Imports();
        result.fleet.apply("""
                services:
                  prices: {asTarget: {maxRetries: 0}}
                  orders:
                    layer: gateway
                    calls:
                      other: {retries: 0}
                      guarded: {retries: 1}
                      stock: {retries: 0, idempotency: keyed, neverRetryOn: [429], operations: {hold: {retries: 0}}}
                """);
        result.read(RESILIENCE4J, FILE + "---\nresilience4j.circuitbreaker.instances.guarded.slidingWindowSize: 5");

        assertThat(result.policy("stock").retries()).isEqualTo(1);
        assertThat(result.policy("stock").idempotency()).isEqualTo(Idempotency.KEYED);
        assertThat(result.policy("stock").neverRetryOn().names()).contains("429", "shop.SoldOut");
        assertThat(result.fleet.explain("orders", "stock", "hold").retries()).isZero();
        assertThat(result.policy("other").retries()).isZero();
        assertThat(result.policy("guarded").retries()).isEqualTo(1);
        assertThat(result.notesOf("stock")).contains("gateway layer's cap of 1", "replaces what is stored");
        assertThat(result.notesOf("prices")).contains("maxRetries of 0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "maxAttempts=${ATTEMPTS} | placeholder",
                "maxAttempts=${resilience4j.retry.instances.a.maxAttempts} | placeholder",
                "maxAttempts=0 | at least 1",
                "waitDuration=soon | must be a duration",
                "baseConfig=shraed | did you mean shared?",
                "baseConfig=shared | circle"
            })
    void aValueThatSpringWouldRefuseIsRefusedWithItsLine(String property, String cause) {
        assertThatThrownBy(() -> Imports.of(
                        RESILIENCE4J,
                        "resilience4j.retry.configs.shared.baseConfig=shared\nresilience4j.retry.instances.a."
                                + property))
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        UnreadableException.class,
                        e -> assertThat(e.refusal().line()).isEqualTo(cause.equals("circle") ? 1 : 2));
    }

    @Test
    void retriesStoredUnderAWaiverAreNotLost() {
        Imports result = new Imports();
        result.fleet.apply("""
                waivers: {more: {caller: orders, target: stock, retries: 3, reason: a test, expires: 2099-01-01}}
                services: {orders: {calls: {stock: {retries: 3}}}}
                """);

        assertThat(result.read(RESILIENCE4J, FILE).policy("stock").retries()).isEqualTo(3);
    }

    @Test
    void aMappedNameThatTheFileLacksIsRefused() {
        assertThatThrownBy(() ->
                        Imports.of(RESILIENCE4J, "resilience4j.retry.instances.stock.maxAttempts=2", "stok=inventory"))
                .hasMessageContaining("did you mean stock?");
    }
}
