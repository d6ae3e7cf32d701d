package io.reprise.server.policy.importing;

import static io.reprise.server.policy.importing.ImportFormat.GRPC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.Status;
import io.reprise.server.policy.RealGrpc;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrpcImportTest {
    private static final String FILE = Imports.fixture(GRPC);

    @ParameterizedTest
    @CsvSource({
        "*/*, shop.Mail/Send, 1",
        "shop.Stock/*, shop.Stock/Count, 4",
        "shop.Stock/Reserve, shop.Stock/Reserve, 0",
        "shop.Prices/Quote, shop.Prices/Quote, 2"
    })
    void grpcJavaMakesTheAttemptsThatTheImportReports(String rule, String method, int retries) throws IOException {
        Imports result = Imports.of(GRPC, FILE, "*=shop");

        assertThat(result.rule(rule).sourceRetries()).isEqualTo(retries);
        assertThat(RealGrpc.attempts(FILE, method, Status.UNAVAILABLE)).isEqualTo(retries + 1);
        assertThat(result.policy("shop", "POST", "/" + method).retries()).isEqualTo(Math.min(retries, 2));
    }

    @Test
    void anEntryDoesNotInheritFromAWiderOne() {
        Imports result = Imports.of(GRPC, FILE, "*=shop");

        assertThat(result.policy("shop").totalTimeout()).isEqualTo(Duration.ofSeconds(30));
        assertThat(result.policy("shop").retryOn().names()).containsExactly("UNAVAILABLE", "ABORTED");
        assertThat(result.policy("shop", "POST", "/shop.Stock/Count").totalTimeout())
                .isNull();
        assertThat(result.notesOf("shop.Prices/Quote")).contains("does not hedge");
        assertThat(result.notesOf("shop.Stock/*")).contains("reads maxAttempts 9 as 5");
    }

    @Test
    void aPolicyThatOnlyGeneratorsTakeIsUnboundedAndSaidToBeRefused() {
        String file = FILE.replace("\"maxAttempts\": 9,", "");
        Imports result = Imports.of(GRPC, file);

        assertThat(result.rule("shop.Stock/*").sourceRetries()).isNull();
        assertThat(result.rule("shop.Stock/*").retries()).isEqualTo(2);
        assertThat(result.notes()).contains("would refuse this file");
        assertThatThrownBy(() -> RealGrpc.attempts(file, "shop.Stock/Count", Status.UNAVAILABLE))
                .hasMessageContaining("config is invalid");
    }

    @Test
    void anEmptyListOfCodesRetriesNothing() {
        Imports result = Imports.of(GRPC, FILE.replace("[14, \"ABORTED\"]", "[]"));

        assertThat(result.rule("*/*").sourceRetries()).isZero();
    }

    @Test
    void goSpellingsAndTheDnsFormAreRead() {
        Imports result = Imports.of(GRPC, """
                [{"serviceConfig": {"retryThrottling": {"maxTokens": 8, "tokenRatio": 0.5}, "methodConfig": [{
                  "name": [{"service": "shop.Stock"}], "retryPolicy": {"MaxAttempts": "2", "InitialBackoff": "0.0001s",
                  "MaxBackoff": ".5s", "BackoffMultiplier": 0.5, "RetryableStatusCodes": ["unavailable"]}}]}}]
                """);

        assertThat(result.policy("shop.Stock").retries()).isEqualTo(1);
        assertThat(result.notesOf("shop.Stock/*")).contains("retryThrottling (maxTokens 8", "backoff.multiplier is 1");
    }

    @Test
    void aStoredOperationWithTheSameMatchIsReused() {
        Imports result = new Imports();
        result.fleet.apply(
                "services: {orders: {calls: {shop: {operations: {hold: {match: {method: POST, path: /shop.Stock/Reserve}}}}}}}");
        result.read(GRPC, FILE, "*=shop");

        assertThat(result.fleet.explain("orders", "shop", "hold").retries()).isZero();
    }
}
