package io.reprise.server.brakes;

import io.quarkus.runtime.StartupEvent;
import io.reprise.server.agents.Fleet;
import io.reprise.server.brake.Brake;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policies.Policies;
import io.reprise.server.traffic.Report;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;

@Singleton
class BrakeWatch {
    private final Brake brake;
    private final Clock clock;

    BrakeWatch(Policies policies, Clock clock) {
        this.clock = clock;
        brake = new Brake(target -> policies.catalog().brakeOf(target));
    }

    @Produces
    Brake brake() {
        return brake;
    }

    void start(@Observes StartupEvent start, Loops loops, Fleet fleet) {
        loops.every(Brake.TICK, Loop.WATCH, "Running the brake", () -> fleet.send(brake.tick(System.nanoTime())));
    }

    void record(@Observes Report report) {
        Duration age = Duration.between(report.at(), clock.instant());
        report.samples().forEach(sample -> brake.record(report.service(), report.instance(), sample, age));
    }
}
