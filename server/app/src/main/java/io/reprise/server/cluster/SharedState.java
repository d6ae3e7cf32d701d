package io.reprise.server.cluster;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.BlockingOperationControl;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.storage.Reload;
import io.reprise.server.storage.Storage;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Priorities;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * Keeps what each node holds in memory in step with the database. Every {@link Topic} has a version there. A node
 * compares versions when it is notified, once a second, before each request and before each change, so a notification
 * only saves time.
 */
@Singleton
public class SharedState {
    private static final Logger LOG = Logger.getLogger(SharedState.class);

    /** Far longer than it takes to check the largest policy file. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);

    private static final long UNKNOWN = Long.MAX_VALUE;

    /** A restore takes this off every version, which makes each follower read afresh. */
    private static final long SETBACK = 1L << 32;

    private static final Duration LONGEST_RESTORE = Duration.ofHours(1);

    /** The row whose version changes only with a restore. */
    private static final String RESTORES = "RESTORES";

    private final Sql sql;
    private final Event<Reload> reloads;
    private final Storage storage;
    private final Map<Topic, Copy> copies = new EnumMap<>(Topic.class);
    private final AtomicLong restores = new AtomicLong(UNKNOWN);

    SharedState(Sql sql, Storage storage, Event<Reload> reloads) {
        this.reloads = reloads;
        this.sql = sql;
        this.storage = storage;
        for (Topic topic : Topic.values()) {
            copies.put(topic, new Copy());
        }
    }

    /** Holds a topic in memory. It is called inside a transaction, and never while this node changes that topic. */
    public interface Follower {
        /** With {@code afresh} the database may have gone back, so that nothing held can be built on. */
        void read(boolean afresh);
    }

    void start(@Observes @Priority(2) StartupEvent start, Loops loops) {
        restores.set(versionOf(RESTORES));
        loops.every(Duration.ofSeconds(1), Loop.FOLLOW, "Following stored changes", () -> {
            try {
                catchUp();
            } catch (RuntimeException e) {
                distrust();
                throw e;
            }
        });
    }

    /** So a read on any node sees every change that has been acknowledged on another. */
    @ServerRequestFilter(priority = Priorities.USER)
    void beforeRequest() {
        if (storage.isPostgres() && BlockingOperationControl.isBlockingAllowed()) {
            tryToCatchUp();
        }
    }

    /** The database has been away, and what is back may be an older copy whose versions repeat. */
    void distrust() {
        for (Copy copy : copies.values()) {
            synchronized (copy) {
                copy.version.set(UNKNOWN);
            }
        }
    }

    /**
     * Runs {@code work}, which may rewrite every table, in one transaction that no change and no write of the leader
     * overlaps. Then every node reads all topics afresh and fires {@link Reload}: this one before it returns.
     */
    public void replaceAll(Runnable work) {
        QuarkusTransaction.requiringNew()
                .timeout((int) LONGEST_RESTORE.toSeconds())
                .run(() -> {
                    // In the order in which a canary's promotion takes them.
                    for (String name : List.of(Topic.CANARIES.name(), "%")) {
                        sql.run("update live_topic set version = version - ? where name like ?", SETBACK, name);
                    }
                    sql.run("update live_leader set term = 0");
                    work.run();
                    announce();
                });
        catchUp();
    }

    /** The follower reads the topic now, and whenever it has changed. */
    public void follow(Topic topic, Follower follower) {
        Copy copy = copyOf(topic);
        synchronized (copy) {
            copy.follower = follower;
            copy.version.set(UNKNOWN);
            catchUp(topic);
        }
    }

    /** As the other, for a topic whose follower is to read the change back. */
    public <T> T change(Topic topic, Supplier<T> work) {
        Copy copy = copyOf(topic);
        return change(topic, work, done -> QuarkusTransaction.joiningExisting().run(() -> copy.follower.read(false)));
    }

    /**
     * Runs {@code work} in a transaction of its own, with the follower up to date and no other change of the topic under
     * way on any node.
     *
     * @param committed brings this node's memory up to date
     */
    public <T> T change(Topic topic, Supplier<T> work, Consumer<T> committed) {
        Copy copy = copyOf(topic);
        synchronized (copy) {
            T result = QuarkusTransaction.requiringNew().call(() -> {
                sql.with(connection -> sql.limitSilence(connection, LONGEST_SILENCE));
                copy.adopt(sql.number("select version from live_topic where name = ? for update", topic.name()));
                T done = work.get();
                sql.run("update live_topic set version = version + 1 where name = ?", topic.name());
                if (topic.isPrompt()) {
                    announce();
                }
                return done;
            });
            committed.accept(result);
            copy.version.incrementAndGet();
            return result;
        }
    }

    public void catchUp(Topic topic) {
        Copy copy = copyOf(topic);
        synchronized (copy) {
            QuarkusTransaction.joiningExisting().run(() -> copy.adopt(versionOf(topic.name())));
        }
    }

    /** Memory serves while the database is away. The turn of each second reports a failure that lasts. */
    void tryToCatchUp() {
        try {
            catchUp();
        } catch (RuntimeException e) {
            LOG.debug("Stored changes could not be read", e);
        }
    }

    private void catchUp() {
        Map<String, Long> versions = new HashMap<>();
        sql.rows("select name, version from live_topic", row -> Map.entry(row.getString(1), row.getLong(2)))
                .forEach(row -> versions.put(row.getKey(), row.getValue()));
        copies.forEach((topic, copy) -> {
            if (topic.isPrompt() && copy.version.get() != versions.getOrDefault(topic.name(), UNKNOWN)) {
                catchUp(topic);
            }
        });
        if (restores.get() != versions.getOrDefault(RESTORES, UNKNOWN)) {
            noticeRestore();
        }
    }

    private void noticeRestore() {
        synchronized (restores) {
            long stored = versionOf(RESTORES);
            if (stored != restores.get()) {
                reloads.fire(new Reload(true));
                restores.set(stored);
            }
        }
    }

    private long versionOf(String name) {
        return sql.number("select version from live_topic where name = ?", name);
    }

    private void announce() {
        if (storage.isPostgres()) {
            sql.run("notify " + Listener.TOPICS);
        }
    }

    private Copy copyOf(Topic topic) {
        return Objects.requireNonNull(copies.get(topic));
    }

    /** This node's copy of a topic. It changes only under its own lock. */
    private static final class Copy {
        Follower follower = afresh -> {};
        final AtomicLong version = new AtomicLong(UNKNOWN);

        void adopt(long stored) {
            if (stored != version.get()) {
                follower.read(stored < version.get());
                version.set(stored);
            }
        }
    }
}
