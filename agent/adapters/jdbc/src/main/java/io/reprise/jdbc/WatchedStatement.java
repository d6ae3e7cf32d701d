package io.reprise.jdbc;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Intent;
import io.reprise.engine.Judge;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes each execution of a statement or batch a call of exactly one attempt. */
final class WatchedStatement extends Watcher<Statement> implements Judge<Optional<Object>> {
    private final WatchedConnection connection;
    private final @Nullable String prepared;
    private boolean writing;

    WatchedStatement(WatchedConnection connection, Statement statement, @Nullable String prepared) {
        super(statement);
        this.connection = connection;
        this.prepared = prepared;
    }

    @Override
    @Nullable
    Object intercept(Method method, Object[] arguments) throws SQLException {
        String name = method.getName();
        if (name.startsWith("execute")) {
            // A query can write too, as INSERT ... RETURNING does.
            writing = !name.equals("executeQuery") || !isSelect(prepared != null ? prepared : sqlOf(method, arguments));
            // It is no write to the engine, or the transaction around it could not be repeated.
            return connection
                    .source
                    .statements
                    .run(Intent.REPEATABLE, this, attempt -> Optional.ofNullable(execute(method, arguments, attempt)))
                    .orElse(null);
        }
        return name.equals("getConnection") ? connection.proxy : forward(method, arguments);
    }

    /** The SQL that a JDBC method is given, if it takes any. */
    static @Nullable String sqlOf(Method method, Object[] arguments) {
        return method.getParameterCount() > 0 && arguments[0] instanceof String sql ? sql : null;
    }

    private static boolean isSelect(@Nullable String sql) {
        return sql != null && sql.stripLeading().regionMatches(true, 0, "select", 0, "select".length());
    }

    private @Nullable Object execute(Method method, Object[] arguments, Attempt attempt) throws SQLException {
        connection.beforeStatement();
        try {
            Duration left = attempt.timeLeft().orElse(null);
            return left == null ? forward(method, arguments) : executeWithin(left, method, arguments);
        } catch (SQLException e) {
            connection.statementFailed(e);
            throw e;
        }
    }

    private @Nullable Object executeWithin(Duration left, Method method, Object[] arguments) throws SQLException {
        int own = watched.getQueryTimeout();
        int seconds = (int) Math.min(Short.MAX_VALUE, left.plusMillis(999).toSeconds());
        watched.setQueryTimeout(own == 0 ? seconds : Math.min(own, seconds));
        try {
            return forward(method, arguments);
        } finally {
            try {
                watched.setQueryTimeout(own);
            } catch (SQLException closed) {
                // It will not run again, and the outcome of this execution is what the caller needs.
            }
        }
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        Failure failure = SqlErrors.classify(error).oneShot();
        boolean lost = error instanceof SQLException sql && SqlErrors.isConnectionLost(sql);
        return lost && writing && connection.mayAutoCommit() ? failure.outcomeUnknown() : failure;
    }
}
