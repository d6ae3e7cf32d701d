package io.reprise.server.cluster;

import com.google.common.util.concurrent.Uninterruptibles;
import io.reprise.server.storage.Storage;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A thread with a PostgreSQL connection of its own, which it opens again whenever it is lost. */
final class Session {
    private static final Logger LOG = Logger.getLogger(Session.class);
    private static final int READ_TIMEOUT_MILLIS = 5_000;

    private final Storage storage;
    private final Job job;
    private final Duration rest;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private @Nullable Connection connection;

    interface Job {
        void opened(Connection connection) throws SQLException;

        void turn(Connection connection) throws SQLException;

        /** Before the connection is closed. */
        default void lost() {}
    }

    /** @param rest between turns that went well */
    Session(Storage storage, Job job, Duration rest) {
        this.storage = storage;
        this.job = job;
        this.rest = rest;
    }

    /** The first turn is taken before this returns. */
    void start(String name) {
        turn();
        Thread thread = new Thread(this::run, "reprise-" + name);
        thread.setDaemon(true);
        thread.start();
    }

    void stop() {
        stopping.countDown();
        synchronized (this) {
            close();
        }
    }

    private void run() {
        Duration wait = rest;
        while (!Uninterruptibles.awaitUninterruptibly(stopping, wait)) {
            wait = turn() ? rest : Duration.ofMillis(500);
        }
    }

    private synchronized boolean turn() {
        if (stopping.getCount() == 0) {
            return false;
        }
        try {
            Connection open = connection;
            if (open == null) {
                open = storage.connect();
                connection = open;
                open.setNetworkTimeout(Runnable::run, READ_TIMEOUT_MILLIS);
                job.opened(open);
            }
            job.turn(open);
            return true;
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            LOG.debug("A connection to PostgreSQL is lost", e);
            close();
            return false;
        }
    }

    private void close() {
        job.lost();
        Connection lost = connection;
        connection = null;
        try {
            if (lost != null) {
                lost.close();
            }
        } catch (SQLException e) {
            LOG.debug("A connection to PostgreSQL could not be closed", e);
        }
    }
}
