package io.reprise.server.policy.importing;

import static io.reprise.server.policy.importing.ImportFormat.ENVOY;
import static io.reprise.server.policy.importing.ImportFormat.ISTIO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.policy.Policy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxyImportTest {
    private static Imports read(ImportFormat format, String... map) {
        Imports result = new Imports();
        result.fleet.apply("services: {stock: {hosts: [stock.shop.svc]}}");
        return result.read(format, Imports.fixture(format), map);
    }

    @Test
    void istioRoutesBecomeTheRouteAndOperationsOfTheServiceThatHasTheHost() {
        Imports result = read(ISTIO);

        assertThat(result.last.rules())
                .extracting(ImportedRule::name, ImportedRule::sourceRetries, ImportedRule::retries)
                .containsExactly(
                        tuple("stock.shop.svc#staff", 2, null),
                        tuple("stock.shop.svc#reserve", 0, 0),
                        tuple("stock.shop.svc#2", 1, 1),
                        tuple("*#1", 7, 2));
        Policy route = result.policy("stock", "GET", "/reservations/7");
        assertThat(route.retryOn().names()).containsExactly("connect", "dns", "503", "409");
        assertThat(route.backoff())
                .isEqualTo(new Backoff(ofMillis(40), 2, ofMillis(400), Jitter.FULL, 0.25, false, List.of()));
        assertThat(route)
                .extracting(Policy::attemptTimeout, Policy::totalTimeout)
                .containsExactly(ofMillis(1500), ofSeconds(4));
        assertThat(result.policy("stock", "POST", "/reservations/7"))
                .extracting(Policy::retries, Policy::totalTimeout)
                .containsExactly(0, null);
        assertThat(result.notesOf("stock.shop.svc#staff")).contains("mesh's default", "picks by headers");
        assertThat(result.notes()).contains("DestinationRule", "POST", "*#0 is no rule");
    }

    @Test
    void aGatewaysRouteGoesToEachDestinationWithThePathThatItSees() {
        Imports result = read(ISTIO, "prices-next=quotes");

        assertThat(result.rule("*#1").targets()).containsExactly("prices", "quotes");
        assertThat(result.policy("quotes", "GET", "/v2/7").retryOn().listsStatus("500"))
                .isTrue();
        assertThat(result.policy("quotes", "GET", "/v1/7").retryOn().listsStatus("500"))
                .isFalse();
        assertThat(result.notesOf("*#1")).contains("500s", "rewrites");
    }

    @Test
    void aRouteForOtherCallersOrOnePortDoesNotHideTheRest() {
        Imports result = Imports.of(ISTIO, """
                kind: VirtualService
                spec:
                  hosts: [stock]
                  http:
                  - {match: [{sourceLabels: {app: cart}}], retries: {attempts: 2}}
                  - {match: [{port: 81}], retries: {attempts: 2}}
                  - {match: [{method: {regex: "^(PUT|DELETE)$"}}], retries: {attempts: 0}}
                  - {retries: {attempts: 1}}
                """);

        assertThat(result.last.rules()).extracting(ImportedRule::retries).containsExactly(null, null, 0, 1);
        assertThat(result.policy("stock", "DELETE", "/7").retries()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            /pay/[0-9]+/charge /pay/7/charge /pay/7/8/charge
            ^/pay/([^/]+)/charge/?$ /pay/x/charge/ /pay/x/charged
            \\/v\\d+\\/pay\\.json /v12/pay.json /v12/pay-json
            /pay/[a-f0-9-]{36}(/.*)? /pay/0123456789-0123456789-0123456789-abc/x /paying
            /pay/\\w+.* /pay/a/b/c /payment/a
            /pay/.*/charge /pay/a/b/charge /pay/a/b
            /pay(/.*)? /pay /paying
            /pay(.*) /paying/now /pa
            """)
    void aRouteThatARegularExpressionKeepsFromRetryingStaysSo(String regex, String within, String outside) {
        Imports result = importWithoutRetriesOn(regex);

        assertThat(within).matches(regex);
        assertThat(outside).doesNotMatch(regex);
        assertThat(result.policy("stock", "GET", within).retries()).isZero();
        assertThat(result.policy("stock", "GET", outside).retries()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/(a|b)/c", "/a/[^x]+/c", "/a/[!-z]+/c", "/a/[.-9]+/c", "/a.*/c", "/ab?", "/a\\.*", "(?i)/a"})
    void aRegularExpressionThatWildcardsWouldMisreadIsReported(String regex) {
        Imports result = importWithoutRetriesOn(regex);

        assertThat(result.rule("stock#0").retries()).isNull();
        assertThat(result.notesOf("stock#0")).contains("picks by a pattern");
    }

    private static Imports importWithoutRetriesOn(String regex) {
        return Imports.of(ISTIO, """
                kind: VirtualService
                spec:
                  hosts: [stock]
                  http:
                  - {match: [{uri: {regex: '%s'}}], retries: {attempts: 0}}
                  - {retries: {attempts: 2}}
                """.formatted(regex));
    }

    @Test
    void aMappingWhereADurationBelongsIsRefused() {
        assertThatThrownBy(() -> Imports.of(ISTIO, Imports.fixture(ISTIO).replace("40ms", "{baseInterval: 1s}")))
                .hasMessageContaining("must be one duration");
    }

    @Test
    void hostsAndMatchesThatMultiplyPastTheLimitAreRefused() {
        String file = "kind: VirtualService\nspec:\n  hosts: [" + "h, ".repeat(400) + "]\n  http: [{match: ["
                + "{}, ".repeat(400) + "]}]";

        assertThatThrownBy(() -> Imports.of(ISTIO, file)).hasMessageContaining("import it in parts");
    }

    @Test
    void aMisspeltKindIsRefusedAndNotPassedOver() {
        String file = Imports.fixture(ISTIO).replaceFirst("VirtualService", "VirtualServise");

        assertThatThrownBy(() -> Imports.of(ISTIO, file)).hasMessageContaining("correct the kind");
    }

    @Test
    void aStatusMayBeWrittenAsADouble() {
        String file = Imports.fixture(ENVOY)
                .replace("[429]", "[429.0]")
                .replace("retry_on: reset", "retry_on: retriable-status-codes");
        Policy policy = Imports.of(ENVOY, file).policy("stock.shop.svc", "GET", "/stock");

        assertThat(policy.retryOn().names()).containsExactly("429");
    }

    @Test
    void envoyRoutesAloneAreRead() {
        assertThat(Imports.of(ENVOY, "- {match: {prefix: /}, route: {cluster: a, retry_policy: {retry_on: reset}}}")
                        .policy("a")
                        .retries())
                .isEqualTo(1);
    }

    @Test
    void anEnvoyRouteTakesItsOwnPolicyWholeOrElseItsHosts() {
        Imports result = read(ENVOY);

        assertThat(result.last.rules())
                .extracting(
                        ImportedRule::name,
                        ImportedRule::sourceRetries,
                        ImportedRule::targets,
                        ImportedRule::maxDelayMs,
                        ImportedRule::totalTimeoutMs)
                .containsExactly(
                        tuple("shop#0", 2, List.of("stock"), 1000L, null),
                        tuple("shop#2", 0, List.of("mail"), null, 15_000L),
                        tuple("shop#3", 1, List.of("blue", "green"), 250L, 15_000L),
                        tuple("shop#4", 1, List.of(), 250L, 15_000L));
        assertThat(result.policy("stock", "GET", "/stock").retryOn().names())
                .containsExactly("connect", "dns", "reset", "timeout");
        assertThat(result.policy("mail", "GET", "/mailbox/7").retries()).isZero();
        assertThat(result.policy("green").attemptTimeout()).isNull();
        assertThat(result.notesOf("shop#0")).contains("ignores the statuses 429");
        assertThat(result.notesOf("shop#2")).contains("does not know the condition '5XX'");
        assertThat(result.notesOf("shop#3")).contains("rate_limited_retry_back_off", "ignores its per-try timeout");
        assertThat(result.notesOf("shop#4")).contains("shop#3 comes first");
        assertThat(result.notes()).contains("retry policy on line 45");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{- if .Values.on }}\nkind: VirtualService\n{{- end }}",
                "kind: VirtualService\nspec:\n  hosts: [a]\n  http:\n  - retries:\n      attempts: {{ .Values.n }}",
                "kind: VirtualService\nspec:\n  hosts: [\"{{ .Values.host }}\"]\n  http: [{}]"
            })
    void aHelmTemplateIsRefusedAsOne(String file) {
        assertThatThrownBy(() -> Imports.of(ISTIO, file)).hasMessageContaining("render it first");
    }

    @ParameterizedTest
    @EnumSource
    void aFileOfAnotherKindIsRefused(ImportFormat format) {
        assertThatThrownBy(() -> Imports.of(format, "services: {orders: {}}"))
                .hasMessageMatching("there (is|are) no .*");
    }
}
