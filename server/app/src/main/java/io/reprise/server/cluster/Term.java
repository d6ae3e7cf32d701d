package io.reprise.server.cluster;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.reprise.server.history.Fence;
import jakarta.persistence.EntityManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** One unbroken spell of this node as the leader. What a leader keeps in memory is good for one term only. */
public final class Term {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(5);
    private static final Duration LONGEST_WAIT = Duration.ofMillis(800);

    private final long id = ThreadLocalRandom.current().nextLong();
    private final Sql sql;
    private final EntityManager entities;

    /** Waits for the last leader's commits that are under way, and refuses all its later ones. */
    Term(Sql sql, EntityManager entities, Connection connection, String node) throws SQLException {
        this.sql = sql;
        this.entities = entities;
        Sql.run(connection, "update live_leader set term = ?, node = ?", id, node);
    }

    /** Runs {@code work} in a transaction that commits only if the term still lasts. */
    public <T> T call(Supplier<T> work) {
        return QuarkusTransaction.requiringNew().call(() -> {
            sql.with(connection -> sql.limitSilence(connection, LONGEST_SILENCE));
            T result = work.get();
            require();
            return result;
        });
    }

    public void run(Runnable work) {
        call(() -> {
            work.run();
            return true;
        });
    }

    /** Fails the current transaction if the term is over, and otherwise keeps it from ending before the commit. */
    public void require() {
        // Whoever holds the leader's row must need no other, or two transactions could wait for each other.
        entities.flush();
        sql.with(this::require);
    }

    private boolean require(Connection connection) throws SQLException {
        // A restore holds the row for long, and may need rows that this transaction has locked.
        sql.limitWait(connection, LONGEST_WAIT);
        if (Sql.rows(connection, "select term from live_leader for update", row -> row.getLong(1))
                        .get(0)
                != id) {
            throw new IllegalStateException("Another node has taken the lead");
        }
        return true;
    }

    /** For writing a history that has counted the feed up to and including {@code batch}. */
    public Fence fence(long batch) {
        return (connection, statements) -> {
            sql.limitSilence(connection, LONGEST_SILENCE);
            statements.run(connection);
            require(connection);
            if (Sql.run(connection, "update live_leader set saved_batch = ? where saved_batch <= ?", batch, batch)
                    == 0) {
                throw new IllegalStateException("This node has not yet read all that the last leader saved");
            }
        };
    }
}
