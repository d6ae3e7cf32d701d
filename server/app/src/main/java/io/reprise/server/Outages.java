package io.reprise.server;

import com.google.common.base.Throwables;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.h2.api.ErrorCode;
import org.h2.mvstore.MVStoreException;

/** Tells a database that is away, hung, full or read-only from a fault in a statement. */
public final class Outages {
    /** Connection, resources, operator intervention, I/O, a read-only database, and a restore's locks and deadlocks. */
    private static final Set<String> POSTGRES_STATES = Set.of("08", "53", "57", "58", "25006", "55P03", "40P01");

    private static final Set<Integer> H2_CODES = Set.of(
            ErrorCode.IO_EXCEPTION_1,
            ErrorCode.IO_EXCEPTION_2,
            ErrorCode.OBJECT_CLOSED,
            ErrorCode.CONNECTION_BROKEN_1,
            ErrorCode.LOCK_TIMEOUT_1,
            ErrorCode.DATABASE_IS_CLOSED,
            ErrorCode.DATABASE_IS_READ_ONLY,
            ErrorCode.DATABASE_CALLED_AT_SHUTDOWN);

    private Outages() {}

    public static boolean isCause(Throwable failure) {
        return causes(failure)
                .anyMatch(cause ->
                        cause instanceof MVStoreException || (cause instanceof SQLException sql && isOutage(sql)));
    }

    /** The one thing that H2 stores and PostgreSQL does not. */
    public static boolean isNulCharacter(Throwable failure) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof SQLException sql && "22021".equals(sql.getSQLState()));
    }

    /** The first line of what lies at the bottom of a failure, for the log. */
    public static String describe(Throwable failure) {
        Throwable deepest =
                causes(failure).filter(cause -> cause.getMessage() != null).reduce(failure, (outer, inner) -> inner);
        return String.valueOf(deepest.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("^FATAL: |\\.$", "");
    }

    /** A commit that fails has its cause among the suppressed. */
    private static Stream<Throwable> causes(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .flatMap(cause -> Stream.concat(
                        Stream.of(cause),
                        Arrays.stream(cause.getSuppressed())
                                .flatMap(each -> Throwables.getCausalChain(each).stream())));
    }

    private static boolean isOutage(SQLException failure) {
        String state = Objects.toString(failure.getSQLState(), "");
        // The pool's own failures have no state: it has no connection to give, or has closed this one.
        return state.isEmpty()
                || POSTGRES_STATES.stream().anyMatch(state::startsWith)
                || H2_CODES.contains(failure.getErrorCode());
    }
}
