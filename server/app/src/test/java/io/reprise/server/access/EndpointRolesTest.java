package io.reprise.server.access;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.BindableService;
import io.grpc.Status.Code;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import io.vertx.ext.web.Router;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Walks every endpoint as every kind of caller. {@code endpoints.txt} says who may call each. */
@QuarkusTest
class EndpointRolesTest {
    private static final List<String> LEVELS = List.of("anyone", "viewer", "limited", "editor", "admin");

    /** For every name and id in a path, so that a caller who is let in finds nothing to change. */
    private static final String NOTHING = "999999999";

    @Inject
    BeanManager beans;

    @Inject
    Router router;

    private static Map<String, String> listed() throws IOException {
        try (InputStream file = EndpointRolesTest.class.getResourceAsStream("endpoints.txt")) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" +", 2))
                    .collect(Collectors.toMap(row -> row[1], row -> row[0]));
        }
    }

    /** By level, with the agent's apart. */
    private static Map<String, String> tokens() {
        return Map.of(
                "agent", Api.issueAgent(NOTHING).getString("secret"),
                "viewer", Api.issue(Role.VIEWER).getString("secret"),
                "limited", Api.editorOf(NOTHING),
                "editor", Api.issue(Role.EDITOR).getString("secret"),
                "admin", Api.issue(Role.ADMIN).getString("secret"));
    }

    private List<Method> resourceMethods() {
        return beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .map(bean -> bean.getBeanClass())
                .filter(type -> type.isAnnotationPresent(Path.class))
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .filter(method -> Arrays.stream(method.getAnnotations())
                        .anyMatch(each -> each.annotationType().isAnnotationPresent(HttpMethod.class)))
                .toList();
    }

    /** What Quarkus serves apart from REST. */
    private static Stream<String> routes(Router router, String under) {
        return router.getRoutes().stream()
                .filter(route -> route.getPath() != null)
                // Quarkus routes its own pages in tests even when they are off. The packaged server has none.
                .filter(route -> !route.getPath().matches(".*/(health|swagger)-ui/?"))
                .flatMap(route -> route.getSubRouter() == null
                        ? Stream.of(under + route.getPath().replaceFirst("/$", ""))
                        : routes(route.getSubRouter(), under + route.getPath().replaceFirst("/$", "")));
    }

    @Test
    void everyEndpointIsListed() throws IOException {
        Map<String, Map<String, Object>> paths =
                Api.as(Role.VIEWER).get("/q/openapi?format=json").jsonPath().getMap("paths");
        Set<String> served = new TreeSet<>();
        paths.forEach((path, operations) ->
                operations.keySet().forEach(method -> served.add(method.toUpperCase(Locale.ROOT) + " " + path)));
        assertThat(served).as("none is hidden from the OpenAPI document").hasSameSizeAs(resourceMethods());
        routes(router, "").filter(path -> !path.isEmpty()).forEach(path -> served.add("GET " + path));

        assertThat(served).as("the endpoints of endpoints.txt").containsExactlyInAnyOrderElementsOf(listed().keySet());
    }

    @Test
    void everyEndpointLetsInJustThoseListed() throws IOException {
        Map<String, String> tokens = tokens();
        SoftAssertions all = new SoftAssertions();
        listed().forEach((endpoint, least) -> {
            assertThat(LEVELS).contains(least);
            all.assertThat(verdict(given(), endpoint))
                    .as("%s with no token", endpoint)
                    .isEqualTo(least.equals("anyone") ? "in" : "401");
            tokens.forEach((level, secret) -> all.assertThat(verdict(Api.withToken(secret), endpoint))
                    .as("%s as %s", endpoint, level)
                    .isEqualTo(
                            least.equals("anyone") || LEVELS.indexOf(level) >= LEVELS.indexOf(least) ? "in" : "403"));
        });
        all.assertAll();
    }

    private static String verdict(RequestSpecification caller, String endpoint) {
        String[] parts = endpoint.replaceAll("\\{[^}]+}", NOTHING).split(" ", 2);
        int status = caller.noContentType()
                .header(Gate.CSRF_HEADER, "reprise")
                .request(parts[0], parts[1])
                .statusCode();
        return status == 401 || status == 403 || status == 500 ? Integer.toString(status) : "in";
    }

    @Test
    void theOneGrpcMethodIsForAgentsAlone() throws Exception {
        assertThat(beans.createInstance().select(BindableService.class, Any.Literal.INSTANCE).stream()
                        .flatMap(service -> service.bindService().getMethods().stream())
                        .map(method -> method.getMethodDescriptor().getFullMethodName()))
                .containsExactly("reprise.v1.AgentLink/Connect");

        try (TestAgent stranger = new TestAgent(null).hello(NOTHING, "a")) {
            assertThat(stranger.end().getCode()).isEqualTo(Code.UNAUTHENTICATED);
        }
        for (Map.Entry<String, String> token : tokens().entrySet()) {
            boolean isAgent = token.getKey().equals("agent");
            try (TestAgent caller = new TestAgent(token.getValue()).hello(NOTHING, "a")) {
                if (isAgent) {
                    assertThat(caller.nextDelivery().hasSnapshot()).isTrue();
                } else {
                    assertThat(caller.end().getCode()).isEqualTo(Code.PERMISSION_DENIED);
                    assertThat(caller.deliveries).isEmpty();
                }
            }
        }
        Api.as(Role.ADMIN).delete("/api/v1/discovered/" + NOTHING);
    }

    @Test
    void everyEndpointForEditorsSaysWhatItChanges() {
        assertThat(resourceMethods())
                .filteredOn(endpoint -> Gate.declaredRole(endpoint).orElse(null) == Role.EDITOR)
                .isNotEmpty()
                .filteredOn(endpoint -> !endpoint.isAnnotationPresent(Changes.class))
                .isEmpty();
    }

    @Test
    void noSpellingOfAPathGetsRoundTheCheck() {
        for (String path : List.of("/q/health/../metrics", "//q/metrics", "/q/%6detrics")) {
            given().urlEncodingEnabled(false)
                    .get("http://localhost:" + RestAssured.port + path)
                    .then()
                    .statusCode(401);
        }
    }
}
