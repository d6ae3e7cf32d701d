package io.reprise.server.storage;

import io.agroal.api.AgroalDataSource;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.Outages;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Asks the database twice a second whether it is there. While it is not, nothing else waits for it: every connection is
 * cut, and new ones are refused at once.
 */
@Singleton
class Watchdog {
    private static final Logger LOG = Logger.getLogger(Watchdog.class);

    /** In seconds. A limit on signing in would leave a thread of the driver's behind at each try. */
    private static final Map<String, String> IMPATIENT = Map.of("socketTimeout", "3", "loginTimeout", "0");

    private final Storage storage;
    private final AgroalDataSource pool;
    private final Duration usualWait;
    private @Nullable Connection probe;

    Watchdog(Storage storage, AgroalDataSource pool) {
        this.storage = storage;
        this.pool = pool;
        usualWait = pool.getConfiguration().connectionPoolConfiguration().acquisitionTimeout();
    }

    void start(@Observes StartupEvent start, Loops loops) {
        check();
        loops.every(Duration.ofMillis(500), Loop.WATCHDOG, "Watching the database", this::check);
    }

    synchronized void stop(@Observes ShutdownEvent shutdown) {
        hangUp();
    }

    private synchronized void check() {
        boolean wasConnected = probe != null;
        try {
            ask();
            if (storage.connections().resume()) {
                pool.getConfiguration().connectionPoolConfiguration().setAcquisitionTimeout(usualWait);
                LOG.info("The database is back");
            }
        } catch (SQLException e) {
            hangUp();
            if (wasConnected && storage.isPostgres()) {
                LOG.warnf("A connection to %s was lost: %s", storage, Outages.describe(e));
                // What broke this connection has most likely broken the others.
                pool.flush(AgroalDataSource.FlushMode.GRACEFUL);
                check();
            } else if (storage.connections().cutOff(Outages.describe(e))) {
                LOG.errorf("Cannot use %s (%s). %s", storage, Outages.describe(e), advice());
                // Or the pool would wait a second after each refusal, and try again.
                pool.getConfiguration().connectionPoolConfiguration().setAcquisitionTimeout(Duration.ofMillis(20));
                pool.flush(AgroalDataSource.FlushMode.GRACEFUL);
            }
        }
    }

    private void ask() throws SQLException {
        if (probe == null) {
            probe = storage.open(storage.isPostgres() ? IMPATIENT : Map.of());
        }
        try (Statement statement = probe.createStatement()) {
            statement.execute("select 1");
        }
        // H2 closes its file when a write fails, and opens it again for the next connection. A late failure on an old
        // connection then makes it forget the file that it has open, and refuse new connections until all are closed.
        if (!storage.isPostgres()) {
            storage.open(Map.of()).close();
        }
    }

    private String advice() {
        return storage.isPostgres()
                ? "Agents keep their policies, and changes are refused until it is back."
                : "Changes are refused while the data directory's disk is full or read-only, and work again once it is mended.";
    }

    private void hangUp() {
        if (probe != null) {
            Connections.cut(probe);
            probe = null;
        }
    }
}
