package io.reprise.server.audit;

import static io.reprise.server.Api.apply;
import static io.reprise.server.Api.as;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.reprise.server.access.Role;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AuditTest {
    @Inject
    Audit audit;

    private static Response events(Role reader, String query) {
        return as(reader).get("/api/v1/audit?" + query);
    }

    @Test
    void everyKindOfChangeIsRecordedWithoutItsSecrets() {
        JsonPath token = Api.issueAgent("audited");
        as(Role.ADMIN).delete("/api/v1/tokens/" + token.getString("token.id"));
        apply("""
                services: {audited: {calls: {t: {retries: 1}}}}
                waivers: {audited: {caller: audited, target: t, retries: 4, reason: migration, expires: 2099-01-01T00:00:00Z}}
                receivers: {audited: {type: webhook, url: "http://127.0.0.1:1/hush", secret: hushhushhushhushhushhushhushhushhushhushhush}}
                """);
        as(Role.EDITOR)
                .body(Map.of("caller", "audited", "duration", "1s", "reason", "a drill"))
                .post("/api/v1/pauses");

        Response all = events(Role.ADMIN, "subject=audited");
        assertThat(all.jsonPath().getList("kind"))
                .containsExactlyInAnyOrder("token", "token", "service", "waiver", "receiver", "pause");
        assertThat(all.asString())
                .contains("calls.t.retries 1", "migration", "a drill", "Revoked")
                .doesNotContain("hush", token.getString("secret"));
        assertThat(events(Role.VIEWER, "subject=audited").jsonPath().getList("kind"))
                .hasSize(4)
                .doesNotContain("token");
    }

    @Test
    void eventsAreFilteredAndPagedNewestFirst() {
        for (String text : new String[] {"one", "two", "three"}) {
            audit.record("pager", AuditKind.SILENCE, "100% > b", text);
        }

        Response page = events(Role.VIEWER, "author=pager&kind=silence&subject=b&from=2020-01-01T00:00:00Z&limit=2");
        page.then().body("text", contains("three", "two"));
        events(Role.VIEWER, "author=pager&before=" + page.path("[1].id")).then().body("text", contains("one"));
        events(Role.VIEWER, "author=pager&subject=100").then().body("", empty());
        events(Role.VIEWER, "author=pager&to=2020-01-01T00:00:00Z").then().body("", empty());
        events(Role.VIEWER, "from=yesterday").then().statusCode(400);
    }

    @Test
    void aChangeThatIsNotCommittedLeavesNoEvent() {
        QuarkusTransaction.begin();
        audit.record("undone", AuditKind.PAUSE, "a > b", "Started");
        QuarkusTransaction.rollback();

        events(Role.VIEWER, "author=undone").then().body("", empty());
    }
}
