package io.reprise.server.cluster;

import static io.reprise.server.Api.apply;
import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.contains;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.TestAgent;
import io.reprise.server.access.Role;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import io.reprise.server.policies.Policies;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SharedStateTest {
    @Inject
    SharedState shared;

    @Inject
    Leadership leadership;

    @Inject
    Sql sql;

    @Inject
    Policies policies;

    @Inject
    Audit audit;

    @Test
    void aRestoreTakesAgentsBackToAnEarlierRevision() throws Exception {
        int kept = apply("services: {set-back: {calls: {t: {retries: 1}}}}");
        apply("services: {set-back: {calls: {t: {retries: 0}}}}");
        try (TestAgent agent = TestAgent.of("set-back", "a")) {
            assertThat(agent.nextDelivery().getRevision()).isEqualTo(kept + 1);

            shared.replaceAll(() -> {
                sql.run("delete from revision_entry where revision > ?", kept);
                sql.run("delete from revision where id > ?", kept);
            });

            assertThat(policies.catalog().revision()).isEqualTo(kept);
            assertThat(agent.nextDelivery().getRevision()).isEqualTo(kept);
        }
    }

    @Test
    void whatALeaderWritesAfterItsTermIsRolledBack() {
        eventually(() -> assertThat(leadership.leads()).isTrue());
        Term over = leadership.term();
        shared.replaceAll(() -> {});

        assertThatThrownBy(() -> over.run(() -> audit.record("deposed", AuditKind.CANARY, "fenced", "Too late")))
                .hasMessageContaining("taken the lead");
        eventually(() -> leadership.term().run(() -> audit.record("leader", AuditKind.CANARY, "fenced", "In time")));

        as(Role.VIEWER).get("/api/v1/audit?subject=fenced").then().body("author", contains("leader"));
    }

    @Test
    void oneNodeIsAClusterThatItLeads() {
        as(Role.VIEWER)
                .get("/api/v1/nodes")
                .then()
                .body("leader", contains(true))
                .body("answering", contains(true));
    }
}
