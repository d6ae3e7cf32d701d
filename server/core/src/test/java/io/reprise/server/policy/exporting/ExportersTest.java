package io.reprise.server.policy.exporting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.grpc.Status;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.RealGrpc;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class ExportersTest {
    private final Fleet fleet = new Fleet().apply("""
            layers: {service: {cap: 6}}
            waivers:
              more: {caller: orders, target: mail, retries: 9, reason: a test, expires: 2099-01-01}
            services:
              db: {layer: database}
              prices: {hosts: ["prices.shop.svc:8000"]}
              edge:
                layer: gateway
                calls: {prices: {}}
              orders:
                defaults: {backoff: {base: 0ms, max: 1ms}}
                calls:
                  db: {}
                  mail: {retries: 9, idempotency: safe}
                  stock:
                    retries: 3
                    idempotency: safe
                    retryOn: [transient, ABORTED]
                    operations:
                      reserve: {match: {path: /shop.Stock/Reserve}, idempotency: auto}
                      pay: {match: {path: /shop.Stock/Pay}, idempotency: keyed}
                      count: {match: {method: POST, path: /shop.Stock/Count}, retries: 1, neverRetryOn: [ABORTED]}
                      rest: {match: {path: /items/*/hold}, idempotency: auto}
                      audit: {match: {path: /shop.Audit/*}, retries: 2}
                      slow: {match: {path: /shop.Stock/Slow}, backoff: {base: 1m, jitter: none}}
                  prices:
                    attemptTimeout: 2s
                    operations:
                      search: {match: {method: POST, path: /v1.0/*/search}, idempotency: safe, retries: 1}
                      watch: {match: {path: /watch/**}, mode: observe}
            """);

    private Exporter exporter(String service, String target) {
        return new Exporter(fleet.catalog, fleet, service, target);
    }

    @ParameterizedTest
    @CsvSource({
        "stock, shop.Stock/List, UNAVAILABLE, 4",
        "stock, shop.Stock/List, ABORTED, 4",
        "stock, shop.Stock/List, INTERNAL, 1",
        "stock, shop.Stock/Count, UNAVAILABLE, 2",
        "stock, shop.Stock/Count, ABORTED, 1",
        "stock, shop.Stock/Reserve, UNAVAILABLE, 1",
        "stock, shop.Stock/Pay, UNAVAILABLE, 1",
        "stock, shop.Stock/Slow, UNAVAILABLE, 1",
        "stock, shop.Audit/Read, UNAVAILABLE, 3",
        "prices, shop.Prices/Set, UNAVAILABLE, 1",
        "mail, shop.Mail/Read, UNAVAILABLE, 5",
        ", shop.Audit/Read, UNAVAILABLE, 3",
        ", shop.Stock/List, UNAVAILABLE, 1"
    })
    void grpcJavaMakesThePolicysAttemptsAndNeverRepeatsAWrite(
            String target, String method, Status.Code code, int attempts) throws IOException {
        assertThat(RealGrpc.attempts(exporter("orders", target).grpc().document(), method, code.toStatus()))
                .isEqualTo(attempts);
    }

    @ParameterizedTest
    @ValueSource(strings = {"match: {path: /shop.Stock/Set*}, ", "match: {path: /**/SetCount}, ", ""})
    void anUnsafeOperationThatGrpcCannotNameHoldsBackWhatCoversIt(String match) throws IOException {
        fleet.apply("services: {cart: {calls: {stock: {idempotency: safe, operations: {set: {" + match
                + "idempotency: auto}, all: {match: {path: /shop.Stock/*}}}}}}}");

        Exported exported = exporter("cart", "stock").grpc();

        assertThat(RealGrpc.attempts(exported.document(), "shop.Stock/SetCount", Status.UNAVAILABLE))
                .isEqualTo(1);
        assertThat(exported.notes()).anyMatch(note -> note.contains("operation set"));
    }

    @Test
    void whatCannotBeExpressedIsReported() {
        assertThat(String.join("\n", exporter("orders", "mail").grpc().notes()))
                .contains("waiver is left out", "lowered to 4");
        assertThat(String.join("\n", exporter("orders", null).grpc().notes()))
                .contains("db is left out", "idempotency key");
        assertThatThrownBy(() -> exporter("orders", "db")).isInstanceOf(NotExportableException.class);
    }

    /** The first route that matches, as Istio picks it. */
    private static JsonNode route(Exported exported, String caller, String method, String path) {
        JsonNode service = new ObjectMapper().valueToTree(new Yaml().load(exported.document()));
        for (JsonNode route : service.at("/spec/http")) {
            JsonNode match = route.at("/match/0");
            if (match.at("/sourceLabels/app").asText(caller).equals(caller)
                    && method.matches(match.at("/method/exact")
                            .asText(match.at("/method/regex").asText(".*")))
                    && path.matches(match.at("/uri/regex").asText(".*"))) {
                assertThat(route.at("/route/0/destination/host")).isEqualTo(service.at("/spec/hosts/0"));
                return route;
            }
        }
        throw new AssertionError("no route");
    }

    @ParameterizedTest
    @CsvSource({
        "orders, prices, false, GET, /a, 2",
        "orders, prices, false, DELETE, /a, 2",
        "orders, prices, false, POST, /a, 0",
        "orders, prices, false, POST, /v1.0/eu/search, 1",
        "orders, prices, false, POST, /v1x0/eu/search, 0",
        "orders, stock, false, POST, /shop.Stock/List, 3",
        "orders, stock, false, POST, /shop.Stock//Reserve/, 0",
        "orders, stock, false, POST, /shop.Stock/Pay, 0",
        "orders, mail, false, POST, /, 6",
        "edge, prices, false, GET, /a, 1",
        "edge, prices, false, PUT, /a, 0",
        "orders, prices, true, GET, /a, 0",
        "orders, prices, true, POST, /v1.0/eu/search, 0",
        "orders, prices, true, GET, /watch, 2"
    })
    void theMeshRetriesOnlyRepeatableRequestsThatNoAgentEnforces(
            String caller, String target, boolean agent, String method, String path, int retries) {
        JsonNode route = route(exporter(caller, target).istio(agent), caller, method, path);

        assertThat(route.at("/retries/attempts").asInt(-1)).isEqualTo(retries);
        if (retries == 0) {
            assertThat(route.get("retries"))
                    .as("Istio refuses other keys with no attempts")
                    .hasSize(1);
        }
    }

    @Test
    void theMeshGetsConditionsAndTimeoutsAndOtherCallersKeepItsDefaults() {
        Exported exported = exporter("orders", "prices").istio(false);

        JsonNode retries = route(exported, "orders", "GET", "/").get("retries");
        assertThat(retries.get("retryOn").asText()).isEqualTo("connect-failure,reset,unavailable,408,429,502,503,504");
        assertThat(retries.get("perTryTimeout").asText()).isEqualTo("2s");
        assertThat(route(exported, "orders", "POST", "/").get("timeout").asText())
                .isEqualTo("2s");
        assertThat(route(exported, "cart", "GET", "/").has("retries")).isFalse();
        assertThat(exported.document()).contains("host: prices.shop.svc\n");
    }
}
