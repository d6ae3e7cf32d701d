package io.reprise.server.cluster;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.storage.Storage;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** Passes PostgreSQL's notifications on. They carry nothing, and only say that it is worth looking now. */
@Singleton
class Listener implements Session.Job {
    static final String TOPICS = "reprise_topics";
    static final String FEED = "reprise_feed";

    private static final int WAIT_MILLIS = 500;

    private final Storage storage;
    private final Session session;
    private final Nudge topics;
    private final FeedReader feed;
    private final SharedState shared;

    Listener(Storage storage, SharedState shared, FeedReader feed, Loops loops) {
        this.storage = storage;
        this.feed = feed;
        this.shared = shared;
        topics = new Nudge(loops, Loop.FOLLOW, shared::tryToCatchUp);
        session = new Session(storage, this, Duration.ZERO);
    }

    void start(@Observes @Priority(Feed.STARTS + 2) StartupEvent start) {
        if (storage.isPostgres()) {
            session.start("listener");
        }
    }

    void stop(@Observes ShutdownEvent shutdown) {
        session.stop();
    }

    @Override
    public void opened(Connection connection) throws SQLException {
        Sql.run(connection, "listen " + TOPICS);
        Sql.run(connection, "listen " + FEED);
    }

    @Override
    public void lost() {
        shared.distrust();
    }

    @Override
    public void turn(Connection connection) throws SQLException {
        PGNotification[] notifications = connection.unwrap(PGConnection.class).getNotifications(WAIT_MILLIS);
        if (notifications == null || notifications.length == 0) {
            // Waiting alone would never show that the other end has gone.
            Sql.run(connection, "select 1");
            return;
        }
        for (PGNotification each : notifications) {
            (each.getName().equals(TOPICS) ? topics : feed.nudge).give();
        }
    }
}
