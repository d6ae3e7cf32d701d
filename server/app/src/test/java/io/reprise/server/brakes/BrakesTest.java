package io.reprise.server.brakes;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasItem;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BrakesTest {
    private static final Counts ALL_FAILING =
            new Counts().add(Counter.CALLS, 50).add(Counter.ATTEMPTS, 50).add(Counter.FAULTS, 50);

    @Test
    void anOutageIsLeasedToEveryAgentOfItsCallersUnlessTheBrakeIsOff() {
        Api.apply("services: {unbraked: {asTarget: {brake: off}}}");
        AtomicLong sequence = new AtomicLong();
        try (TestAgent reporter = TestAgent.of("braked", "a");
                TestAgent quiet = TestAgent.of("braked", "b");
                TestAgent unrelated = TestAgent.of("bystander", "a")) {
            eventually(() -> {
                reporter.report(
                        sequence.incrementAndGet(),
                        Duration.ZERO,
                        new Sample("down", "", ALL_FAILING),
                        new Sample("unbraked", "", ALL_FAILING));
                assertThat(quiet.leases).anyMatch(lease -> !lease.getAllowsRetries());
            });

            assertThat(quiet.leases).allMatch(lease -> lease.getTarget().equals("down"));
            assertThat(unrelated.leases).isEmpty();
            as(ADMIN).get("/api/v1/brakes").then().body("target", hasItem("down"));
            as(ADMIN).get("/api/v1/brakes?target=unbraked").then().body("state", contains("off"));
            assertThat(as(ADMIN).get("/q/metrics").asString()).contains("reprise_brake_verdict{target=\"down\"");
        }
    }
}
