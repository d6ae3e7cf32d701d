package io.reprise.server.history;

import java.sql.Connection;
import java.sql.SQLException;

/** Wraps each of the history's transactions, and throws if this server may no longer write. */
public interface Fence {
    Fence NONE = (connection, statements) -> statements.run(connection);

    void guard(Connection connection, Statements statements) throws SQLException;

    interface Statements {
        void run(Connection connection) throws SQLException;
    }
}
