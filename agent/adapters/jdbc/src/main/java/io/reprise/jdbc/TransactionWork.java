package io.reprise.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** All of one transaction. It may run several times, so it makes its statements anew and changes nothing else. */
@FunctionalInterface
public interface TransactionWork<T extends @Nullable Object, E extends Exception> {
    T run(Connection connection) throws SQLException, E;
}
