package io.reprise.e2e;

import static io.reprise.e2e.Browser.location;
import static io.reprise.e2e.Packaged.PATIENCE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.reprise.Reprise;
import io.reprise.launcher.LocalServer;
import java.net.InetAddress;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged server on a small heap, behind nginx, with single sign-on through an OpenID Connect provider. */
class BehindProxyTest {
    private static final String START = "/api/v1/session/sso?next=%2Fservice%3Fname%3Da%2520b";
    private static final String SESSION = "/api/v1/session";

    @TempDir
    static Path disk;

    private static final MockOAuth2Server provider = new MockOAuth2Server();
    private static Authority authority;
    private static LocalServer server;
    private static Nginx proxy;
    private static String withoutProvider;

    @BeforeAll
    static void start() throws Exception {
        authority = Authority.in(disk, "ca");
        int providerPort = Packaged.freePort();
        server = LocalServer.start(
                Map.of(
                        "JAVA_TOOL_OPTIONS",
                        "-Xmx256m -XX:+UseParallelGC -XX:+ExitOnOutOfMemoryError",
                        "REPRISE_PORT",
                        "0",
                        "REPRISE_DATA_DIR",
                        disk.resolve("data").toString(),
                        "REPRISE_TRUSTED_PROXIES",
                        "127.0.0.1",
                        "REPRISE_OIDC_ISSUER",
                        "http://localhost:" + providerPort + "/default",
                        "REPRISE_OIDC_CA_FILE",
                        authority.certificate().toString(),
                        "REPRISE_OIDC_CLIENT_ID",
                        "reprise",
                        "REPRISE_OIDC_CLIENT_SECRET",
                        "a ${secret}",
                        "REPRISE_OIDC_ROLES",
                        "sre=admin; shop=editor:carts; staff=viewer"),
                System.out::println);
        proxy = Nginx.before(server, authority, disk);
        withoutProvider = location(browser().get(START));
        provider.start(InetAddress.getLoopbackAddress(), providerPort);
    }

    @AfterAll
    static void stop() {
        server.close();
        proxy.close();
        provider.shutdown();
    }

    private static Browser browser() throws Exception {
        return new Browser(proxy.url(), authority);
    }

    /** Goes as far as the address that the provider sends the browser back to. */
    private static String callback(Browser browser) throws Exception {
        String page = location(browser.get(START));
        assertThat(page).contains("code_challenge_method=S256", "nonce=", "state=");
        return location(browser.get(page));
    }

    private static HttpResponse<String> signIn(Browser browser, Map<String, Object> claims) throws Exception {
        String callback = callback(browser);
        provider.enqueueCallback(
                new DefaultOAuth2TokenCallback("default", "u-17", "JWT", List.of("reprise"), claims, 3600));
        return browser.get(callback);
    }

    @Test
    void theServerStartsWhileTheProviderIsAway() {
        assertThat(withoutProvider).isEqualTo("/#/sign-in?error=unavailable");
    }

    @Test
    void aUserEditsTheirGroupsServicesUnderTheirOwnName() throws Exception {
        Browser browser = browser();

        HttpResponse<String> back =
                signIn(browser, Map.of("email", "dev@example.com", "groups", List.of("staff", "shop")));

        assertThat(back.uri().toString()).startsWith(proxy.url() + "/api/v1/session/sso/callback?");
        assertThat(location(back)).isEqualTo("/#/service?name=a%20b");
        assertThat(back.headers().allValues("Set-Cookie")).hasSize(2).allMatch(cookie -> cookie.contains("Secure"));
        assertThat(browser.send("POST", "/api/v1/apply", "services: {carts: {layer: gateway}}")
                        .statusCode())
                .isEqualTo(200);
        assertThat(browser.send("POST", "/api/v1/apply", "services: {other: {layer: gateway}}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(server.api().get("revisions").findValuesAsText("author")).contains("dev@example.com");
        assertThat(server.api().get("audit?author=dev@example.com").toString()).contains("u-17", "carts");
        assertThat(server.api().get("tokens").toString()).doesNotContain("dev@example.com");

        browser.send("DELETE", SESSION, "");
        assertThat(server.api().get("sessions").toString()).doesNotContain("dev@example.com");
    }

    @Test
    void anAdminEndsAUsersSession() throws Exception {
        Browser browser = browser();
        signIn(browser, Map.of("preferred_username", "leaver", "groups", List.of("sre")));
        assertThat(browser.get(SESSION).body()).contains("leaver", "admin");

        for (JsonNode session : server.api().get("sessions")) {
            server.api().delete("sessions/" + session.get("id").asText());
        }

        assertThat(browser.get(SESSION).statusCode()).isEqualTo(401);
    }

    @ParameterizedTest
    @CsvSource({"groups,guests,no-role", "nonce,another,failed", "aud,another,failed", "iss,another,failed"})
    void aUserWithNoRoleOrATokenMeantForAnotherIsRefused(String claim, String value, String error) throws Exception {
        Browser browser = browser();
        Map<String, Object> claims = new HashMap<>(Map.of("email", "a@example.com", "groups", "sre"));
        claims.put(claim, value);

        assertThat(location(signIn(browser, claims))).isEqualTo("/#/sign-in?error=" + error);
        assertThat(browser.get(SESSION).statusCode()).isEqualTo(401);
    }

    @Test
    void aSignInEndsOnlyInTheBrowserThatBeganIt() throws Exception {
        Browser browser = browser();
        String callback = callback(browser);

        assertThat(location(browser().get(callback))).endsWith("error=expired");
        assertThat(location(browser.get(callback.replace("code=", "error=")))).endsWith("error=denied");
        assertThat(location(browser.get(callback))).endsWith("error=expired");
    }

    @Test
    void anAgentGetsChangesAndReportsThroughTheProxy() throws Exception {
        try (Reprise orders = Reprise.builder()
                .service("orders")
                .server(proxy.url())
                .token(server.api().agentToken("orders"))
                .caFile(authority.certificate())
                .cacheDirectory(disk.resolve("cache"))
                .build()) {
            assertThat(orders.awaitPolicies(PATIENCE)).as("%s", orders.status()).isTrue();
            orders.target("stock").call(() -> "counted");
            long revision = server.api()
                    .apply("services: {orders: {calls: {stock: {retries: 1}}}}")
                    .get("revision")
                    .asLong();

            await().atMost(PATIENCE).until(() -> orders.status().revision() >= revision);
            await().atMost(PATIENCE)
                    .until(() -> server.api()
                                    .get("traffic?caller=orders&target=stock")
                                    .at("/totals/calls")
                                    .asLong()
                            == 1);
        }
    }

    @Test
    void wrongTokensAreCountedForEachClientOfTheProxy() throws Exception {
        Browser browser = browser();
        List<Integer> statuses = new ArrayList<>();
        for (int i = 0; i < 22; i++) {
            String client = i < 21 ? "192.0.2.1" : "192.0.2.2";
            statuses.add(browser.send("GET", SESSION, "", "Authorization", "Bearer wrong", "X-Forwarded-For", client)
                    .statusCode());
        }

        assertThat(statuses).endsWith(401, 429, 401);
    }

    @Test
    void theLargestFilesAtOnceFitASmallHeap() throws Exception {
        // Just under the limits on bytes and on values, with about as many routes as this heap takes.
        String largest = "{\"x-ballast\": " + services(1_950) + ", \"services\": " + services(450) + "}";
        Browser browser = browser();
        String[] admin = {"Authorization", "Bearer " + server.adminToken()};
        Callable<HttpResponse<String>> plan = () -> browser.send("POST", "/api/v1/plan", largest, admin);
        ExecutorService clients = Executors.newCachedThreadPool();
        List<Integer> statuses = new ArrayList<>();
        for (Future<HttpResponse<String>> answer : clients.invokeAll(Collections.nCopies(2, plan))) {
            statuses.add(answer.get().statusCode());
        }
        clients.shutdown();

        assertThat(statuses).contains(200).isSubsetOf(200, 429);
        assertThatThrownBy(() -> server.api().plan(largest + " ".repeat(1 << 20)))
                .hasMessageContaining("at most 8 MiB");
        assertThatThrownBy(() -> server.api().plan("{\"services\": " + services(2_400) + "}"))
                .hasMessageContaining("heap has room for");
    }

    private static String services(int count) {
        String calls = IntStream.range(0, 50)
                .mapToObj(target -> "\"t%044d\": {\"retries\": 1}".formatted(target))
                .collect(joining(", "));
        return IntStream.range(0, count)
                .mapToObj(service -> "\"s" + service + "\": {\"calls\": {" + calls + "}}")
                .collect(joining(",\n", "{", "}"));
    }
}
