package io.reprise.server.telemetry;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.history.Archive;
import io.reprise.server.history.History;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.traffic.Traffic;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import javax.sql.DataSource;

final class TrafficKeeper {
    private TrafficKeeper() {}

    @Produces
    @Singleton
    static Traffic traffic(Clock clock) {
        return new Traffic(clock);
    }

    /** It reads its tables at once, so a bean that may be made before the migrations takes a provider of it. */
    @Produces
    @Singleton
    static Archive archive(Traffic traffic, DataSource database, Clock clock) {
        return new Archive(traffic, database, clock);
    }

    @Produces
    @ApplicationScoped
    static History history(Archive archive) {
        return archive.history();
    }

    static void start(@Observes StartupEvent start, Traffic traffic, Archive archive, Loops loops) {
        loops.every(Duration.ofSeconds(2), Loop.HOUSEKEEPING, "Packing telemetry", traffic::age);
        loops.every(Archive.SAVE_EVERY, Loop.HISTORY, "Saving telemetry", archive::save);
    }

    static void stop(@Observes ShutdownEvent stop, Archive archive) {
        archive.save();
    }
}
