package io.reprise.jdbc;

import java.sql.SQLException;
import java.sql.SQLNonTransientException;

/** A commit got no answer, so the transaction may or may not have taken effect. Its SQLState is 08007. */
public final class CommitOutcomeUnknownException extends SQLNonTransientException {
    CommitOutcomeUnknownException(SQLException cause) {
        super("The outcome of the commit is unknown: " + cause.getMessage(), "08007", cause);
    }
}
