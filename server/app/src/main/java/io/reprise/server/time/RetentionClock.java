package io.reprise.server.time;

import com.google.common.collect.Comparators;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import javax.sql.DataSource;

/**
 * The time by which old data is deleted: the clock's, unless that has run ahead. Its {@link Horizon} is stored, so
 * starting a server whose clock is years ahead deletes nothing either.
 */
@Singleton
@Typed(RetentionClock.class)
public final class RetentionClock implements InstantSource {
    private static final Duration EVERY = Duration.ofMinutes(1);

    private final DataSource database;
    private final Clock clock;

    /** Nothing is old until the stored horizon has been read. */
    private volatile Instant reached = Instant.EPOCH;

    RetentionClock(DataSource database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    @Override
    public Instant instant() {
        return Comparators.min(reached, clock.instant());
    }

    void start(@Observes StartupEvent start, Loops loops) {
        store("update live_horizon set reached_millis = ? where reached_millis is null", clock.instant());
        reached = load();
        Horizon horizon = new Horizon(reached);
        loops.every(EVERY, Loop.HOUSEKEEPING, "Noting the time", () -> {
            reached = horizon.advance(clock.instant(), EVERY);
            store("update live_horizon set reached_millis = greatest(reached_millis, ?)", reached);
        });
    }

    private Instant load() {
        try (Connection connection = database.getConnection();
                PreparedStatement query = connection.prepareStatement("select reached_millis from live_horizon");
                ResultSet row = query.executeQuery()) {
            row.next();
            return Instant.ofEpochMilli(row.getLong(1));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private void store(String sql, Instant time) {
        try (Connection connection = database.getConnection();
                PreparedStatement update = connection.prepareStatement(sql)) {
            update.setLong(1, time.toEpochMilli());
            update.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
