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
    private boolean writing;

    WatchedStatement(WatchedConnection connection, Statement statement) {
        super(statement);
        this.connection = connection;
    }

    @Override
    @Nullable
    Object intercept(Method method, Object[] arguments) throws SQLException {
        String name = method.getName();
        if (name.startsWith("execute")) {
            writing = !name.equals("executeQuery");
            // It is no write to the engine, or the transaction around it could not be repeated.
            return connection
                    .source
                    .statements
                    .run(Intent.REPEATABLE, this, attempt -> Optional.ofNullable(execute(method, arguments, attempt)))
                    .orElse(null);
        }
        return name.equals("getConnection") ? connection.proxy : forward(method, arguments);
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
