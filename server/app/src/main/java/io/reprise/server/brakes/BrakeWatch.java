package io.reprise.server.brakes;

import io.quarkus.runtime.StartupEvent;
import io.reprise.server.agents.Fleet;
import io.reprise.server.brake.Brake;
import io.reprise.server.brake.Grant;
import io.reprise.server.cluster.Codec;
import io.reprise.server.cluster.Feed;
import io.reprise.server.cluster.Leadership;
import io.reprise.server.cluster.Origin;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policies.Policies;
import io.reprise.server.traffic.Report;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Every node judges the same reports, so the next leader's brake is warm. Only the leader's leases are sent. */
@Singleton
class BrakeWatch {
    /** An older lease has been renewed or replaced by now. */
    private static final Duration OLDEST_LEASE = Duration.ofSeconds(2);

    private final Brake brake;
    private final Feed feed;
    private final Fleet fleet;
    private final Leadership leadership;
    private final Clock clock;
    private final Feed.Channel<Leases> leases;

    BrakeWatch(Policies policies, Feed feed, Fleet fleet, Leadership leadership, Clock clock) {
        this.feed = feed;
        this.fleet = fleet;
        this.leadership = leadership;
        this.clock = clock;
        brake = new Brake(target -> policies.catalog().brakeOf(target));
        leases = feed.open("leases", Codec.json(Leases.class), this::send);
    }

    record Leases(Instant grantedAt, List<Grant> grants) {}

    @Produces
    Brake brake() {
        return brake;
    }

    void start(@Observes StartupEvent start, Loops loops) {
        loops.every(Brake.TICK, Loop.WATCH, "Running the brake", this::tick);
    }

    void record(@Observes Report report) {
        Duration age = Duration.between(report.at(), feed.settled());
        report.samples().forEach(sample -> brake.record(report.service(), report.instance(), sample, age));
    }

    private void tick() {
        List<Grant> grants = brake.tick(System.nanoTime());
        if (!grants.isEmpty() && leadership.leads()) {
            leases.publish(new Leases(clock.instant(), grants));
            feed.flush();
        }
    }

    private void send(Leases granted, Origin origin) {
        if (origin.leads() && granted.grantedAt().plus(OLDEST_LEASE).isAfter(clock.instant())) {
            // The brake is about to measure what these leases do.
            feed.quicken();
            fleet.send(granted.grants());
        }
    }
}
