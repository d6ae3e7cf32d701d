package io.reprise.server.storage;

import io.reprise.fixtures.postgres.Database;
import io.reprise.fixtures.postgres.Postgres;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Puts the tests' server on H2 in memory, or with {@code -Dtest.database=postgresql} on a PostgreSQL of its own. System
 * properties outrank the environment, so a developer's REPRISE_DB_URL is never used.
 */
public class TestDatabase implements LauncherSessionListener {
    static boolean isPostgres() {
        return "postgresql".equals(System.getProperty("test.database"));
    }

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        if (!isPostgres()) {
            System.setProperty("reprise.db-url", "jdbc:h2:mem:reprise;DB_CLOSE_DELAY=-1");
        } else if (System.getProperty("reprise.db-url") == null) {
            Database database = Postgres.shared().newDatabase();
            System.setProperty("reprise.db-url", database.url());
            System.setProperty("reprise.db-user", database.user());
            System.setProperty("reprise.db-password", database.password());
        }
    }
}
