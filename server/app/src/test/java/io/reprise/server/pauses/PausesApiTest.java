package io.reprise.server.pauses;

import static io.reprise.server.Api.as;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.TestClock;
import io.reprise.server.access.Role;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Reach;
import io.reprise.snapshot.Pause;
import io.restassured.response.ValidatableResponse;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PausesApiTest {
    @Inject
    Policies policies;

    @Inject
    TestClock clock;

    @Inject
    Reaches reaches;

    private static ValidatableResponse pause(Role role, Map<String, Object> body) {
        return as(role).body(body).post("/api/v1/pauses").then();
    }

    private static ValidatableResponse resume(int id) {
        return as(Role.ADMIN)
                .body(Map.of("reason", "recovered"))
                .post("/api/v1/pauses/{id}/resume", id)
                .then();
    }

    private List<Pause> sentTo(String service) {
        return policies.snapshot(policies.catalog(), service, null, List.of()).pauses();
    }

    @Test
    void aPauseStopsItsRouteUntilResumedAndBothAreOnRecord() {
        int id = pause(Role.EDITOR, Map.of("caller", "pauser", "target", "t", "duration", "10m", "reason", "outage"))
                .statusCode(201)
                .body("warnings", hasItem(containsString("'pauser'")))
                .extract()
                .path("pause.id");

        assertThat(sentTo("pauser"))
                .extracting(Pause::target, Pause::namesRoute)
                .containsExactly(tuple("t", true));
        assertThat(sentTo("bystander")).isEmpty();
        as(Role.VIEWER)
                .get("/api/v1/explain?caller=pauser&target=t")
                .then()
                .body("retries", is(0))
                .body("pauses.reason", contains("outage"));

        resume(id).statusCode(200).body("active", is(false));

        assertThat(sentTo("pauser")).isEmpty();
        assertThat(reaches.fired)
                .filteredOn(reach -> reach.services().contains("pauser"))
                .hasSize(2);
        resume(id).statusCode(409).body("detail", containsString("admin resumed it"));
        as(Role.VIEWER).get("/api/v1/pauses").then().body("id", not(hasItem(id)));
        as(Role.VIEWER)
                .get("/api/v1/pauses?history=true")
                .then()
                .rootPath("[0]")
                .body("paused.author", is("editor"))
                .body("paused.reason", is("outage"))
                .body("resumed.author", is("admin"))
                .body("resumed.reason", is("recovered"));
    }

    @Test
    void aPauseOfEverythingExpiresByItselfAndMakesNoRevision() {
        long revision = policies.catalog().revision();
        int id = pause(Role.EDITOR, Map.of("everything", true, "duration", "30s", "reason", "storm"))
                .statusCode(201)
                .extract()
                .path("pause.id");
        assertThat(sentTo("anyone")).hasSize(1);

        clock.advance(Duration.ofSeconds(30));

        assertThat(sentTo("anyone")).isEmpty();
        resume(id).statusCode(409).body("detail", containsString("expired"));
        assertThat(policies.catalog().revision()).isEqualTo(revision);
    }

    @Test
    void aPauseNeedsAnEditorAScopeADurationAndAReason() {
        pause(Role.VIEWER, Map.of("target", "t", "duration", "1m", "reason", "r"))
                .statusCode(403);
        pause(Role.EDITOR, Map.of("duration", "1m", "reason", "r"))
                .statusCode(422)
                .body("errors.field", contains("everything"));
        pause(Role.EDITOR, Map.of("target", "t", "duration", "15", "reason", "r"))
                .body("errors.field", contains("duration"));
        pause(Role.EDITOR, Map.of("target", "t", "duration", "8d", "reason", "r"))
                .body("errors.field", contains("duration"));
        pause(Role.EDITOR, Map.of("target", "t", "duration", "1m", "reason", " "))
                .body("errors.field", contains("reason"));
        resume(999_999).statusCode(404);
    }

    @Singleton
    static class Reaches {
        final List<Reach> fired = new CopyOnWriteArrayList<>();

        void record(@Observes Reach reach) {
            fired.add(reach);
        }
    }
}
