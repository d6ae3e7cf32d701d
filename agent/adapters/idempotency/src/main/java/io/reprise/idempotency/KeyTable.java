package io.reprise.idempotency;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The table of keys. Its primary key decides which of two requests runs, and no statement here holds a lock for long. */
final class KeyTable {
    private static final int TIMEOUT_SECONDS = 5;
    private static final int SWEEP_BATCH = 500;
    private static final int LONGEST_ENDPOINT = 255;

    /** Stored by name. */
    enum State {
        /** The handler has started, and its effects count only once it commits a change to {@link #RUNNING}. */
        UNCOMMITTED,
        /** The handler has started, and may have had any effect. */
        RUNNING,
        /** The handler ended without a response, and may have had any effect. */
        UNKNOWN,
        DONE
    }

    /** Times are milliseconds since 1970. */
    record Row(String fingerprint, String claim, State state, long overdueAt, long expiresAt) {}

    private final DataSource source;
    private final String table;

    KeyTable(DataSource source, String table) {
        this.source = source;
        this.table = table;
    }

    void create() throws SQLException {
        define("""
                create table if not exists %s (
                  id varchar(64) primary key,
                  idempotency_key varchar(255) not null,
                  endpoint varchar(255) not null,
                  fingerprint varchar(64) not null,
                  claim varchar(36) not null,
                  state varchar(16) not null,
                  overdue_at bigint not null,
                  expires_at bigint not null,
                  response bytea)""");
        define("create index if not exists " + table.replace('.', '_') + "_expiry on %s (expires_at)");
    }

    private void define(String sql) throws SQLException {
        try {
            update(sql);
        } catch (SQLException lostToAnotherInstance) {
            // "If not exists" fails where two create at once. By now the other has finished.
            update(sql);
        }
    }

    /**
     * False if the id is taken. The key and endpoint are there only for people who read the table.
     *
     * @param onDoubt runs if the statement failed after it may have been sent
     */
    boolean insert(String id, String key, String endpoint, Row row, Runnable onDoubt) throws SQLException {
        String sql = "insert into %s (id, idempotency_key, endpoint, fingerprint, claim, state, overdue_at, expires_at)"
                + " values (?, ?, ?, ?, ?, ?, ?, ?)";
        String shortened = endpoint.substring(0, Math.min(endpoint.length(), LONGEST_ENDPOINT));
        List<?> values =
                List.of(id, key, shortened, row.fingerprint, row.claim, row.state.name(), row.overdueAt, row.expiresAt);
        return run(sql, values, statement -> {
            try {
                statement.executeUpdate();
                return true;
            } catch (SQLException e) {
                // PostgreSQL and H2 name a unique violation; the others have one state for every constraint.
                if ("23505".equals(e.getSQLState()) || "23000".equals(e.getSQLState())) {
                    return false;
                }
                onDoubt.run();
                throw e;
            }
        });
    }

    Optional<Found> find(String id) throws SQLException {
        String sql = "select fingerprint, claim, state, overdue_at, expires_at, response from %s where id = ?";
        return run(sql, List.of(id), statement -> {
            try (ResultSet rows = statement.executeQuery()) {
                if (!rows.next()) {
                    return Optional.empty();
                }
                State state = State.valueOf(rows.getString(3));
                Row row = new Row(rows.getString(1), rows.getString(2), state, rows.getLong(4), rows.getLong(5));
                return Optional.of(new Found(row, rows.getBytes(6)));
            }
        });
    }

    /** Runs in the handler's transaction. False if the key has since gone to another request. */
    boolean commit(Connection transaction, String id, String claim) throws SQLException {
        String sql = "update %s set state = 'RUNNING' where id = ? and claim = ? and state <> 'DONE'";
        return run(transaction, sql, List.of(id, claim), PreparedStatement::executeUpdate) == 1;
    }

    void store(String id, String claim, byte[] response) throws SQLException {
        update("update %s set state = 'DONE', response = ? where id = ? and claim = ?", response, id, claim);
    }

    void markUnknown(String id, String claim) throws SQLException {
        update("update %s set state = 'UNKNOWN' where id = ? and claim = ?", id, claim);
    }

    void delete(String id, String claim) throws SQLException {
        update("delete from %s where id = ? and claim = ?", id, claim);
    }

    /** A transaction that is committing holds the row, so this waits for its outcome and cannot miss it. */
    boolean deleteIfUncommitted(String id, String claim) throws SQLException {
        return update("delete from %s where id = ? and claim = ? and state = 'UNCOMMITTED'", id, claim) == 1;
    }

    /** Deletes one batch, and returns whether there may be more. */
    boolean sweep(long now) throws SQLException {
        List<Object> values = run(
                "select id from %s where expires_at <= ?",
                List.of(now), statement -> {
                    statement.setMaxRows(SWEEP_BATCH);
                    List<Object> ids = new ArrayList<>();
                    try (ResultSet rows = statement.executeQuery()) {
                        while (rows.next()) {
                            ids.add(rows.getString(1));
                        }
                    }
                    return ids;
                });
        int found = values.size();
        if (found > 0) {
            values.add(now);
            update(
                    "delete from %s where id in (?" + ", ?".repeat(found - 1) + ") and expires_at <= ?",
                    values.toArray());
        }
        return found == SWEEP_BATCH;
    }

    private int update(String sql, Object... values) throws SQLException {
        return run(sql, List.of(values), PreparedStatement::executeUpdate);
    }

    private <T> T run(String sql, List<?> values, Execution<T> execution) throws SQLException {
        try (Connection connection = source.getConnection()) {
            boolean autoCommit = connection.getAutoCommit();
            connection.setAutoCommit(true);
            try {
                return run(connection, sql, values, execution);
            } finally {
                if (!autoCommit && !connection.isClosed()) {
                    connection.setAutoCommit(false);
                }
            }
        }
    }

    private <T> T run(Connection connection, String sql, List<?> values, Execution<T> execution) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql.replace("%s", table))) {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            return execution.run(statement);
        }
    }

    static final class Found {
        final Row row;
        final byte @Nullable [] response;

        Found(Row row, byte @Nullable [] response) {
            this.row = row;
            this.response = response;
        }
    }

    private interface Execution<T> {
        T run(PreparedStatement statement) throws SQLException;
    }
}
