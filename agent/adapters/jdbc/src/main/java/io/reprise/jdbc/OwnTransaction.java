package io.reprise.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import org.jspecify.annotations.Nullable;

/** One attempt at a transaction that Reprise itself begins and ends, on a connection of its own. */
final class OwnTransaction {
    private static final System.Logger LOG = System.getLogger("io.reprise.jdbc");

    private final WatchedConnection watched;
    private final Connection connection;
    private @Nullable Throwable innerFailure;

    OwnTransaction(CountingDataSource source) throws SQLException {
        watched = source.connect();
        connection = watched.proxy;
    }

    boolean isOn(CountingDataSource source) {
        return watched.source.pool.equals(source.pool);
    }

    <T extends @Nullable Object, E extends Exception> T run(TransactionWork<T, E> work) throws SQLException, E {
        boolean restoreAutoCommit = false;
        try {
            restoreAutoCommit = connection.getAutoCommit();
            connection.setAutoCommit(false);
            T result = work.run(connection);
            if (innerFailure != null) {
                throw new SQLTransactionRollbackException(
                        "Rolled back, because a transaction inside this one failed", "40000", innerFailure);
            }
            watched.requireIntact();
            connection.commit();
            return result;
        } catch (Throwable error) {
            // Switching auto-commit on would commit whatever a failed rollback has left.
            restoreAutoCommit &= rollBack(error);
            throw error;
        } finally {
            giveBack(restoreAutoCommit);
        }
    }

    /** Runs nested work as part of this transaction, which cannot commit if that fails halfway. */
    <T extends @Nullable Object, E extends Exception> T join(TransactionWork<T, E> work) throws SQLException, E {
        try {
            return work.run(connection);
        } catch (Throwable error) {
            if (innerFailure == null) {
                innerFailure = error;
            }
            throw error;
        }
    }

    @SuppressWarnings("ReferenceEquality") // A broken connection may throw one exception object again and again.
    private boolean rollBack(Throwable cause) {
        try {
            connection.rollback();
            return true;
        } catch (SQLException | RuntimeException e) {
            if (e != cause) {
                cause.addSuppressed(e);
            }
            return false;
        }
    }

    /** Never throws: a caller told of a failure after its commit would do the work again. */
    private void giveBack(boolean restoreAutoCommit) {
        try (connection) {
            if (restoreAutoCommit) {
                connection.setAutoCommit(true);
            }
        } catch (SQLException | RuntimeException e) {
            LOG.log(System.Logger.Level.WARNING, "Could not give a connection back after its transaction", e);
        }
    }
}
