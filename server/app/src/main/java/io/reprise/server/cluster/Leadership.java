package io.reprise.server.cluster;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.storage.Reload;
import io.reprise.server.storage.Storage;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Makes the holder of an advisory lock the leader. PostgreSQL frees the lock at once when the holder's connection
 * closes, and after {@link #SILENCE} when it hangs or is cut off. A leader may learn of that late, so it is its {@link
 * Term} that keeps it from acting.
 */
@Singleton
public class Leadership {
    private static final Logger LOG = Logger.getLogger(Leadership.class);
    private static final String LEADER = "select node from live_leader";
    private static final Duration TURN = Duration.ofMillis(250);
    private static final Duration SILENCE = Duration.ofSeconds(4);

    /** Shorter than the silence, so that a leader that is cut off stands down before another can start. */
    private static final Duration TRUSTED = Duration.ofSeconds(3);

    private final Sql sql;
    private final Storage storage;
    private final EntityManager entities;
    private final ClusterClock clock;
    private final String node;
    private final Session session;
    private final AtomicInteger takeovers = new AtomicInteger();
    private volatile @Nullable Term term;
    private volatile long confirmedNanos;

    Leadership(Sql sql, Storage storage, EntityManager entities, ClusterClock clock, ThisNode node) {
        this.sql = sql;
        this.storage = storage;
        this.entities = entities;
        this.clock = clock;
        this.node = node.id;
        session = new Session(storage, new Election(), TURN);
    }

    /** First of all, since it also sets the clock. */
    void start(@Observes @Priority(1) StartupEvent start) {
        if (storage.isPostgres()) {
            session.start("election");
        } else {
            term = sql.with(this::begin);
        }
    }

    /** Last of all, once the leader's work is saved. */
    void stop(@Observes @Priority(5000) ShutdownEvent shutdown) {
        session.stop();
    }

    /**
     * A restored database has other incidents, so the leader starts over as another would. On PostgreSQL only the
     * election may begin the term: a leader that has lost the lock and not yet noticed would end its successor's.
     */
    synchronized void reload(@Observes @Priority(3) Reload reload) {
        if (reload.restored() && term != null) {
            term = storage.isPostgres() ? null : sql.with(this::begin);
        }
    }

    /** How often this node has taken the lead from another, or from nobody. */
    public int takeovers() {
        return takeovers.get();
    }

    /** Null unless this node leads. */
    public @Nullable Term term() {
        return !storage.isPostgres() || System.nanoTime() - confirmedNanos < TRUSTED.toNanos() ? term : null;
    }

    public boolean leads() {
        return term() != null;
    }

    /** A task for a loop, which only the leader runs, in a transaction of its term. */
    public Runnable only(Runnable work) {
        return () -> {
            Term current = term();
            if (current != null) {
                current.run(work);
            }
        };
    }

    /** The id of the node that last took the lead. */
    public String leader() {
        return sql.rows(LEADER, row -> row.getString(1)).get(0);
    }

    private Term begin(Connection connection) throws SQLException {
        return new Term(sql, entities, connection, node);
    }

    private final class Election implements Session.Job {
        @Override
        public void opened(Connection connection) throws SQLException {
            Sql.run(connection, "set idle_session_timeout = " + SILENCE.toMillis());
        }

        @Override
        public void turn(Connection connection) throws SQLException {
            long asked = System.nanoTime();
            Instant time = Sql.rows(
                            connection, "select clock_timestamp()", row -> row.getObject(1, OffsetDateTime.class))
                    .get(0)
                    .toInstant();
            clock.set(time, asked, System.nanoTime());
            confirmedNanos = asked;
            // The key is the table's own number, so installations in other schemas have other locks.
            String lock = "select pg_try_advisory_lock('live_leader'::regclass::oid::bigint)";
            if (term == null
                    && Sql.rows(connection, lock, row -> row.getBoolean(1)).get(0)) {
                if (!Sql.rows(connection, LEADER, row -> row.getString(1)).contains(node)) {
                    takeovers.incrementAndGet();
                }
                term = begin(connection);
                LOG.infof("This node, %s, now leads", node);
            }
        }

        @Override
        public void lost() {
            synchronized (Leadership.this) {
                if (term != null && storage.isPostgres()) {
                    term = null;
                    LOG.infof("This node, %s, no longer leads", node);
                }
            }
        }
    }
}
