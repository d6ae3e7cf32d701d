package io.reprise.server.notify;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.ADMIN;
import static io.reprise.server.access.Role.EDITOR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.notNullValue;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.reprise.server.access.Role;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;

/** Plants one word in every secret of every type, makes things go wrong, and looks for it in all that comes back. */
@QuarkusTest
class SecretsTest {
    private static final String PLANTED = "Zq7planted00";
    private static final List<String> NAMES =
            List.of("hush-hook", "hush-slack", "hush-basic", "hush-bearer", "hush-mail");
    private static final long INCIDENT = 2_000_000;

    @Inject
    Outbox outbox;

    private final List<String> seen = new ArrayList<>();

    @Test
    void noSecretComesBack() throws Exception {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        StreamHandler listener = new StreamHandler(log, new SimpleFormatter());
        Logger.getLogger("").addHandler(listener);
        try (Hook hook = new Hook();
                MailServer mail = new MailServer(smtp -> smtp.requireAuth())) {
            String file = """
                    receivers:
                      hush-hook: {url: "%1$s/%2$s?key=%2$s", secret: whsec_%2$s}
                      hush-slack: {type: slack, url: "%1$s/%2$s"}
                      hush-basic: {type: alertmanager, url: "%1$s/%2$s", username: %2$s, password: %2$s, plaintext: true}
                      hush-bearer: {type: alertmanager, url: "%1$s/%2$s", token: %2$s, plaintext: true}
                      hush-mail: {type: email, url: "smtp://127.0.0.1:%3$d", username: %2$s, password: %2$s, plaintext: true, from: a@example.com, to: b@example.com}
                    services: {hush: {layer: service}}
                    """.formatted(hook.url(), PLANTED, mail.port());
            save(file);
            failToDeliver(hook);
            assertThat(hook.requests).allMatch(request -> request.path().contains(PLANTED));
            assertThat(mail.passwordsSeen).contains(PLANTED);
            readEverything();
            NAMES.forEach(name -> see(as(ADMIN).delete("/api/v1/policies/receivers/" + name), 204));
            readEverything();
        } finally {
            Logger.getLogger("").removeHandler(listener);
            listener.flush();
        }

        assertThat(log.toString(UTF_8)).contains("hush-mail").doesNotContain(PLANTED);
        assertThat(seen).allSatisfy(answer -> assertThat(answer).doesNotContain(PLANTED));
    }

    private void save(String file) {
        see(post(EDITOR, "apply", file), 403);
        see(post(ADMIN, "plan", file), 200);
        see(post(ADMIN, "apply", file), 200);
        for (String changed : List.of(
                file.replace(PLANTED, PLANTED + "more"),
                file.replace("http:", "ftp:"),
                file.replace(PLANTED, PLANTED + "x".repeat(5_000)),
                file.replace("password: ", "password:"),
                file.replace("password: ", "password: *"),
                file.replace("password: ", "password: !"),
                file.replace("password: ", "password: a,"),
                file.replace("password: ", "password: a: "),
                file.replace("\"", "").replace("url: ", "url:"))) {
            seen.add(post(ADMIN, "plan", changed).asString());
            seen.add(post(EDITOR, "plan", changed).asString());
            seen.add(post(EDITOR, "apply", changed).asString());
        }
    }

    private void failToDeliver(Hook hook) {
        for (int status : new int[] {Hook.HANG_UP, 302, 401}) {
            hook.status = status;
            NAMES.forEach(name -> see(as(ADMIN).post("/api/v1/receivers/" + name + "/test"), 200));
        }
        QuarkusTransaction.requiringNew()
                .run(() -> NAMES.forEach(name -> outbox.send(name, Messages.firing(INCIDENT, "cart"))));
        eventually(() -> as(ADMIN)
                .get("/api/v1/notifications?incident=" + INCIDENT)
                .then()
                .body("lastFailure", everyItem(notNullValue())));
    }

    /** Every documented GET, so that an endpoint added later is searched too. */
    private void readEverything() {
        Map<String, Map<String, Object>> paths =
                as(ADMIN).get("/q/openapi?format=json").jsonPath().getMap("paths");
        String revision = String.valueOf(Api.apply("services: {hush-%d: {layer: service}}".formatted(seen.size())) - 1);
        assertThat(paths).containsKeys("/api/v1/export", "/api/v1/audit", "/api/v1/revisions");
        paths.forEach((template, operations) -> {
            if (operations.containsKey("get")) {
                for (String value : template.contains("/receivers/{") ? NAMES : List.of(revision)) {
                    String path = template.replaceAll("\\{[^}]+}", value);
                    seen.add(as(ADMIN).get(path).asString());
                }
            }
        });
        see(as(ADMIN).get("/api/v1/diff?from=0&to=" + revision), 200);
        see(as(ADMIN).get("/q/metrics"), 200);
        see(as(ADMIN).get("/q/health"), 200);
    }

    private static Response post(Role role, String path, String file) {
        return as(role).contentType("application/yaml")
                .body(file.getBytes(UTF_8))
                .post("/api/v1/" + path);
    }

    private void see(Response response, int status) {
        assertThat(response.statusCode()).as(response.asString()).isEqualTo(status);
        seen.add(response.asString());
    }
}
