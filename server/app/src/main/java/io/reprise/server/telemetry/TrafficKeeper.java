package io.reprise.server.telemetry;

import io.quarkus.runtime.StartupEvent;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.traffic.Traffic;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;

final class TrafficKeeper {
    private TrafficKeeper() {}

    @Produces
    @Singleton
    static Traffic traffic(Clock clock) {
        return new Traffic(clock);
    }

    static void start(@Observes StartupEvent start, Traffic traffic, Loops loops) {
        loops.every(Duration.ofSeconds(2), Loop.HOUSEKEEPING, "Packing telemetry", traffic::age);
    }
}
