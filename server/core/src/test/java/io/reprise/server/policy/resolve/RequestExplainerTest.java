package io.reprise.server.policy.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.server.policy.Fleet;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestExplainerTest {
    private final Fleet fleet = new Fleet().apply("""
            services:
              payments: {hosts: [pay.local, pay_svc]}
              vault: {hosts: ["pay.local:443"]}
              edge: {layer: gateway}
              orders:
                calls:
                  payments:
                    operations:
                      any: {match: {path: "/payments/**"}}
                      refund: {match: {method: POST, path: "/payments/*/refund"}, idempotency: safe}
            """);

    private Explanation explain(String caller, String method, String url) {
        Resolver resolver = new Resolver(fleet.catalog, caller, fleet);
        RequestExplainer explainer = new RequestExplainer(resolver, new Explainer(resolver, List.of(), fleet.now));
        Request request = Request.of(method, url);
        return explainer.explain(explainer.targetAt(request.host(), request.port()), request);
    }

    @ParameterizedTest
    @CsvSource({
        "post, http://PAY.local/payments/7/refund?note=a b|c, payments, refund",
        "POST, http://pay.local:8080/payments/a%2Fb/r%65fund/, payments, refund",
        "GET, http://user@pay_svc:81/payments/7/refund, payments, any",
        "GET, http://payments, payments,",
        "GET, https://pay.local/payments/7, vault,",
        "GET, http://elsewhere.example/x, elsewhere.example,"
    })
    void aUrlPicksTheTargetAndOperation(String method, String url, String target, String operation) {
        assertThat(explain("orders", method, url))
                .extracting(Explanation::target, Explanation::operation)
                .containsExactly(target, operation);
    }

    @ParameterizedTest
    @CsvSource({
        "orders, POST, /x, true",
        "orders, POST, /payments/7/refund, false",
        "orders, PUT, /x, false",
        "edge, PUT, /x, true"
    })
    void aMethodThatIsNotSafeToRepeatIsNoted(String caller, String method, String path, boolean noted) {
        assertThat(explain(caller, method, "http://payments" + path)
                        .notes()
                        .toString()
                        .contains("not safe to repeat"))
                .isEqualTo(noted);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"payments/refund", "pay.local:80/x", "ftp://pay.local/", "http:///x", "http://pay.local/%zz", ""
            })
    void whatIsNotAnHttpUrlIsRefused(String url) {
        assertThatThrownBy(() -> Request.of("GET", url)).hasMessageContaining("URL");
    }
}
