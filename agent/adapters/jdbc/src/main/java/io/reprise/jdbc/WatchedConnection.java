package io.reprise.jdbc;

import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Follows where a connection's transactions begin and end, and enters that in the thread's {@link Ledger}. */
final class WatchedConnection extends Watcher<Connection> {
    final CountingDataSource source;
    final Connection proxy;

    private boolean autoCommitSwitchedOff;

    /** Whether a statement has run since the last commit or rollback, and the ledger that the first one was under. */
    private boolean used;

    private @Nullable Ledger begunUnder;

    /** What went wrong in the open transaction, a conflict before anything else. */
    private @Nullable SQLException failure;

    WatchedConnection(CountingDataSource source, Connection connection) {
        super(connection);
        this.source = source;
        proxy = proxy(Connection.class);
    }

    @Override
    @Nullable
    Object intercept(Method method, Object[] arguments) throws SQLException {
        switch (method.getName()) {
            case "commit" -> commit();
            case "setAutoCommit" -> setAutoCommit((Boolean) arguments[0]);
            case "rollback" -> {
                forward(method, arguments);
                failure = null;
                if (method.getParameterCount() == 0) {
                    ended(false);
                }
            }
            default -> {
                Object result = forward(method, arguments);
                return result instanceof Statement statement
                        ? new WatchedStatement(this, statement, WatchedStatement.sqlOf(method, arguments))
                                .proxy(method.getReturnType())
                        : result;
            }
        }
        return null;
    }

    @SuppressWarnings("ReferenceEquality") // Ledgers have identity.
    void beforeStatement() throws SQLException {
        Ledger ledger = Ledger.current();
        if (ledger != null) {
            if (watched.getAutoCommit() || (used && begunUnder != ledger)) {
                ledger.cannotUndo();
            } else if (!used) {
                begunUnder = ledger;
                ledger.begin();
            }
        }
        used = true;
    }

    void statementFailed(SQLException error) {
        if (failure == null || !SqlErrors.isConflict(failure)) {
            failure = error;
        }
    }

    boolean mayAutoCommit() {
        return !autoCommitSwitchedOff;
    }

    /** Work that swallowed a failure must not be told that it committed, if the database has dropped its changes. */
    void requireIntact() throws SQLException {
        if (failure != null) {
            if (SqlErrors.isConflict(failure)) {
                throw failure;
            }
            // PostgreSQL refuses this in an aborted transaction, where it would answer a commit by silently rolling
            // back.
            watched.setSavepoint();
        }
    }

    private void commit() throws SQLException {
        try {
            watched.commit();
        } catch (SQLException e) {
            if (SqlErrors.isRefusal(e)) {
                ended(false);
                throw e;
            }
            Ledger ledger = Ledger.current();
            ended(true);
            if (ledger == null) {
                forbidRetryAbove();
                throw e;
            }
            ledger.commitUnanswered();
            throw new CommitOutcomeUnknownException(e);
        }
        ended(true);
    }

    /** No call is under way to report it, yet whatever repeats the enclosing work would repeat the commit. */
    private void forbidRetryAbove() {
        Scope scope = ThreadScopes.get().current();
        if (scope != null && !source.statements.isObserving()) {
            scope.countWrite(1);
        }
    }

    private void setAutoCommit(boolean on) throws SQLException {
        boolean changed = used && on != watched.getAutoCommit();
        watched.setAutoCommit(on);
        autoCommitSwitchedOff = !on;
        if (changed) {
            // Switching it on commits.
            ended(on);
        }
    }

    private void ended(boolean committed) {
        if (begunUnder != null) {
            begunUnder.end(committed);
        }
        begunUnder = null;
        used = false;
        failure = null;
    }
}
