package io.reprise.server.storage;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The server's connections to its database, so that they can all be cut when it stops answering. */
final class Connections {
    private static final Logger LOG = Logger.getLogger(Connections.class);

    private final Set<Connection> opened = Collections.newSetFromMap(new WeakHashMap<>());
    private volatile @Nullable String outage;

    void requireAvailable() throws SQLException {
        String cause = outage;
        if (cause != null) {
            throw new SQLTransientConnectionException(cause, "08001");
        }
    }

    synchronized Connection add(Connection connection) {
        opened.add(connection);
        return connection;
    }

    /** Fails whatever is waiting for the database, and all that would. Returns false if that was so already. */
    boolean cutOff(String cause) {
        boolean first = outage == null;
        outage = cause;
        takeAll().forEach(Connections::cut);
        return first;
    }

    /** Returns whether that ended an outage. */
    boolean resume() {
        boolean ended = outage != null;
        outage = null;
        return ended;
    }

    private synchronized List<Connection> takeAll() {
        List<Connection> all = List.copyOf(opened);
        opened.clear();
        return all;
    }

    /** Aborting wakes a thread that waits for PostgreSQL, and does nothing to H2. */
    static void cut(Connection connection) {
        try (connection) {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            LOG.debug("A broken connection did not close cleanly", e);
        }
    }
}
