package io.reprise.server.cluster;

import io.reprise.server.storage.Storage;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** Plain statements on the cluster's tables. They join the caller's transaction if there is one. */
@Singleton
class Sql {
    private final DataSource database;
    private final Storage storage;

    Sql(DataSource database, Storage storage) {
        this.database = database;
        this.storage = storage;
    }

    interface Work<F, T> {
        T on(F source) throws SQLException;
    }

    <T> T with(Work<Connection, T> work) {
        try (Connection connection = database.getConnection()) {
            return work.on(connection);
        } catch (SQLException e) {
            throw new IllegalStateException("The database failed: " + e.getMessage(), e);
        }
    }

    <T> List<T> rows(String query, Work<ResultSet, T> read, Object... values) {
        return with(connection -> rows(connection, query, read, values));
    }

    long number(String query, Object... values) {
        return rows(query, row -> row.getLong(1), values).get(0);
    }

    void run(String statement, Object... values) {
        with(connection -> run(connection, statement, values));
    }

    /** Has PostgreSQL end the transaction if this node hangs in it, so that its locks hold up no other for long. */
    int limitSilence(Connection connection, Duration limit) throws SQLException {
        return storage.isPostgres()
                ? run(connection, "set local idle_in_transaction_session_timeout = " + limit.toMillis())
                : 0;
    }

    /** H2 gives up after two seconds unasked. */
    void limitWait(Connection connection, Duration limit) throws SQLException {
        if (storage.isPostgres()) {
            run(connection, "set local lock_timeout = " + limit.toMillis());
        }
    }

    static <T> List<T> rows(Connection connection, String query, Work<ResultSet, T> read, Object... values)
            throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(query);
                ResultSet rows = bind(prepared, values).executeQuery()) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(read.on(rows));
            }
            return all;
        }
    }

    /** Returns how many rows it changed. */
    static int run(Connection connection, String statement, Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, values).execute();
            return prepared.getUpdateCount();
        }
    }

    private static PreparedStatement bind(PreparedStatement prepared, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            prepared.setObject(i + 1, values[i]);
        }
        return prepared;
    }
}
