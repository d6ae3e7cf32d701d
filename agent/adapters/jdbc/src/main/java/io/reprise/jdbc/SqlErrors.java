package io.reprise.jdbc;

import io.reprise.decision.Failure;
import io.reprise.decision.Throwables;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.util.Set;

/** What databases' error codes mean. A vendor's number counts only beside that vendor's SQLState. */
final class SqlErrors {
    /** The standard's serialization failure, which most also use for a deadlock; PostgreSQL's deadlock; H2's update. */
    private static final Set<String> CONFLICTS = Set.of("40001", "40P01", "90131");

    /** A snapshot's update conflict, and the four ways in which memory-optimized tables fail validation. */
    private static final Set<Integer> SQL_SERVER_CONFLICTS = Set.of(3960, 41301, 41302, 41305, 41325);

    /** SQLState classes with which a database turns a commit down: bad data, constraints, rollbacks and triggers. */
    private static final Set<String> REFUSALS = Set.of("22", "23", "25", "27", "40", "42", "P0");

    private static final String COMPLETION_UNKNOWN = "40003";
    private static final String POSTGRESQL_CANCELLED = "57014";

    /** A batch chains an exception for each of its rows, and the first tells why it failed. */
    private static final int MOST_CHAINED = 8;

    private SqlErrors() {}

    /** Whether a deadlock or serialization failure lies anywhere under an exception. */
    static boolean isConflict(Throwable error) {
        for (Throwable cause : Throwables.withCauses(error)) {
            SQLException next = cause instanceof SQLException sql ? sql : null;
            for (int i = 0; next != null && i < MOST_CHAINED; i++, next = next.getNextException()) {
                if (isConflict(state(next), next.getErrorCode())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isConflict(String state, int code) {
        boolean oracle = (code == 60 && state.equals("61000")) || (code == 8177 && state.equals("72000"));
        boolean mariaDb = code == 1020 && state.equals("HY000");
        boolean sqlServer = state.startsWith("S0") && SQL_SERVER_CONFLICTS.contains(code);
        return CONFLICTS.contains(state) || oracle || mariaDb || sqlServer;
    }

    /** Whether a failed commit is known not to have happened. Any error not listed leaves that open. */
    static boolean isRefusal(SQLException error) {
        String state = state(error);
        return !state.equals(COMPLETION_UNKNOWN)
                && (isConflict(error) || REFUSALS.stream().anyMatch(state::startsWith));
    }

    static boolean isConnectionLost(SQLException error) {
        return state(error).startsWith("08") || error instanceof SQLRecoverableException;
    }

    static Failure classify(Throwable error) {
        boolean cancelled = error instanceof SQLException sql && state(sql).equals(POSTGRESQL_CANCELLED);
        // That is how PostgreSQL reports a timeout, for which other drivers have a type.
        return Failure.of(cancelled ? new SQLTimeoutException(error) : error);
    }

    private static String state(SQLException error) {
        return error.getSQLState() == null ? "" : error.getSQLState();
    }
}
