package io.reprise.server.history;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;

/** How the embedded database's file is kept whole and small. */
public final class H2File {
    /**
     * For the end of its URL. Without WRITE_DELAY=0, H2 loses committed rows when the process is killed.
     * MAX_COMPACT_TIME=0 turns off its compaction at closing, which can lose them from a file whose space has been reused.
     */
    public static final String SETTINGS = ";WRITE_DELAY=0;MAX_COMPACT_TIME=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    private static final int LEAST_PERCENT_LIVE = 85;
    private static final int MOST_BYTES_MOVED = 8 << 20;

    private H2File() {}

    /**
     * H2 reuses a stretch of its file only once nothing in it is live. The thread that would move the last live pages out
     * does not run when commits are written at once, so the file would grow to several times its content. This does a
     * little of that work, and is to be called every {@link Archive#SAVE_EVERY}. Other databases are left alone.
     */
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
