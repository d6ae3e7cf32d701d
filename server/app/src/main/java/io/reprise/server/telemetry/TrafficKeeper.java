package io.reprise.server.telemetry;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.cluster.Feed;
import io.reprise.server.cluster.Leadership;
import io.reprise.server.cluster.Term;
import io.reprise.server.history.Archive;
import io.reprise.server.history.History;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.time.RetentionClock;
import io.reprise.server.traffic.Traffic;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Every node counts the whole fleet's traffic. The leader saves it, and the others only note how far it has got. */
@Singleton
class TrafficKeeper implements Feed.Checkpoint {
    private final Archive archive;
    private final Feed feed;
    private final Leadership leadership;
    private @Nullable Term savedIn;

    TrafficKeeper(Archive archive, Feed feed, Leadership leadership) {
        this.archive = archive;
        this.feed = feed;
        this.leadership = leadership;
    }

    @Produces
    @Singleton
    static Traffic traffic(Clock clock) {
        return new Traffic(clock);
    }

    @Produces
    @Singleton
    static Archive archive(Traffic traffic, DataSource database, Clock clock, RetentionClock retention) {
        return Archive.unloaded(traffic, database, clock, retention);
    }

    @Produces
    @ApplicationScoped
    static History history(Archive archive) {
        return archive.history();
    }

    void start(@Observes StartupEvent start, Traffic traffic, Loops loops) {
        feed.resumeFrom(this);
        loops.every(Duration.ofSeconds(2), Loop.HOUSEKEEPING, "Packing telemetry", traffic::age);
        loops.every(Archive.SAVE_EVERY, Loop.HISTORY, "Saving telemetry", this::save);
    }

    void stop(@Observes ShutdownEvent stop) {
        if (leadership.leads()) {
            save();
        }
    }

    @Override
    public void forget() {
        archive.forget();
    }

    @Override
    public void load(Instant readSince) {
        archive.load(readSince);
    }

    private synchronized void save() {
        Term term = leadership.term();
        if (term == null || !term.equals(savedIn)) {
            archive.follow();
        }
        savedIn = term;
        if (term != null) {
            feed.betweenBatches(batch -> archive.gather(term.fence(batch))).run();
        }
    }
}
