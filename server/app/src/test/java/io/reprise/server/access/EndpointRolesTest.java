package io.reprise.server.access;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.restassured.RestAssured;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class EndpointRolesTest {
    @Inject
    BeanManager beans;

    private List<Method> endpoints() {
        return beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .map(bean -> bean.getBeanClass())
                .filter(type -> type.isAnnotationPresent(Path.class))
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .filter(method -> Arrays.stream(method.getAnnotations())
                        .anyMatch(each -> each.annotationType().isAnnotationPresent(HttpMethod.class)))
                .toList();
    }

    @Test
    void everyEndpointForEditorsSaysWhatItChanges() {
        assertThat(endpoints())
                .filteredOn(endpoint -> Gate.declaredRole(endpoint).orElse(null) == Role.EDITOR)
                .isNotEmpty()
                .filteredOn(endpoint -> !endpoint.isAnnotationPresent(Changes.class))
                .isEmpty();
    }

    @Test
    void everyEndpointDeclaresARoleButSigningInAndOut() {
        assertThat(endpoints())
                .filteredOn(endpoint -> Gate.declaredRole(endpoint).isEmpty())
                .extracting(Method::getName)
                .containsExactlyInAnyOrder("signIn", "signOut");
    }

    @Test
    void everyDocumentedPathRefusesStrangersAndAgents() {
        Map<String, Map<String, Object>> paths =
                Api.as(Role.VIEWER).get("/q/openapi?format=json").jsonPath().getMap("paths");
        String agent = Api.issue(Role.AGENT).getString("secret");
        List<String> notRefused = new ArrayList<>();
        paths.forEach((template, operations) -> operations.keySet().forEach(method -> {
            String path = template.replaceAll("\\{[^}]+}", "1");
            int stranger = given().noContentType().request(method, path).statusCode();
            int asAgent =
                    Api.withToken(agent).noContentType().request(method, path).statusCode();
            if (stranger != 401 || asAgent != 403) {
                notRefused.add(method + " " + template);
            }
        }));

        assertThat(notRefused).containsExactlyInAnyOrder("post /api/v1/session", "delete /api/v1/session");
    }

    @Test
    void healthIsOpenAndTheRestOfQuarkusIsNot() {
        given().get("/q/health/ready").then().statusCode(200);
        for (String path : List.of("/q/metrics", "/q/openapi", "/q/health/../metrics", "//q/metrics", "/q/%6detrics")) {
            given().urlEncodingEnabled(false)
                    .get("http://localhost:" + RestAssured.port + path)
                    .then()
                    .statusCode(401);
        }
        Api.as(Role.AGENT).get("/q/metrics").then().statusCode(403);
        Api.as(Role.VIEWER).get("/q/metrics").then().statusCode(200);
    }

    @Test
    void aRoleIsRefusedWhatNeedsAHigherOne() {
        Api.as(Role.EDITOR).get("/api/v1/tokens").then().statusCode(403);
        Api.as(Role.EDITOR).get("/api/v1/session").then().statusCode(200);
    }
}
