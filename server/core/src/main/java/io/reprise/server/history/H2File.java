package io.reprise.server.history;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;

/**
 * H2 reuses a stretch of its file only once nothing in it is live. The thread that would move the last live pages out
 * does not run when commits are written at once, so without this the file grows to several times its content.
 */
public final class H2File {
    private static final int LEAST_PERCENT_LIVE = 85;
    private static final int MOST_BYTES_MOVED = 8 << 20;

    private H2File() {}

    /** Does a little of the work, and is to be called every {@link Archive#SAVE_EVERY}. Other databases are left alone. */
    public static void compact(DataSource database) {
        try (Connection connection = database.getConnection()) {
            if (connection.isWrapperFor(JdbcConnection.class)
                    && connection.unwrap(JdbcConnection.class).getSession() instanceof SessionLocal session) {
                MVStore store = session.getDatabase().getStore().getMvStore();
                if (store.isPersistent() && store.compact(LEAST_PERCENT_LIVE, MOST_BYTES_MOVED)) {
                    store.commit();
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException("The database's file could not be compacted: " + e.getMessage(), e);
        }
    }
}
