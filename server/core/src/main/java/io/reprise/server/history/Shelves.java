package io.reprise.server.history;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The history's tables. A block is found by its shelf, the epoch second it starts at, its caller and its target. */
final class Shelves {
    private final DataSource database;

    Shelves(DataSource database) {
        this.database = database;
    }

    /** @param target null for any; so is {@code caller}, if the target is */
    void read(
            Shelf shelf,
            Collection<Long> starts,
            @Nullable String caller,
            @Nullable String target,
            Consumer<byte[]> each) {
        if (starts.isEmpty()) {
            return;
        }
        // One look-up for each start: given a list or a range, H2 would use only the key's first column.
        String sql = "select content from " + shelf.table() + " where starts_at = ?"
                + (caller == null ? "" : " and caller = ?") + (target == null ? "" : " and target = ?");
        try (Connection connection = database.getConnection();
                PreparedStatement query = connection.prepareStatement(sql)) {
            if (caller != null) {
                query.setString(2, caller);
            }
            if (target != null) {
                query.setString(3, target);
            }
            for (long start : starts) {
                query.setLong(1, start);
                try (ResultSet rows = query.executeQuery()) {
                    while (rows.next()) {
                        each.accept(rows.getBytes(1));
                    }
                }
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    NavigableSet<Long> starts(Shelf shelf) {
        NavigableSet<Long> starts = new TreeSet<>();
        try (Connection connection = database.getConnection();
                PreparedStatement query =
                        connection.prepareStatement("select distinct starts_at from " + shelf.table());
                ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                starts.add(rows.getLong(1));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
        return starts;
    }

    /** All of it or none. */
    void write(Change change, Fence fence) {
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            try {
                fence.guard(connection, change::run);
                connection.commit();
            } catch (SQLException | RuntimeException | Error e) {
                connection.rollback();
                throw e;
            } finally {
                connection.setAutoCommit(true);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static IllegalStateException failure(SQLException cause) {
        return new IllegalStateException("The database failed on traffic history: " + cause.getMessage(), cause);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Block(String caller, String target, byte[] content) {}

    static final class Change {
        private final List<Fence.Statements> statements = new ArrayList<>();

        private void run(Connection connection) throws SQLException {
            for (Fence.Statements each : statements) {
                each.run(connection);
            }
        }

        Change clear(Shelf shelf, long start) {
            return delete(shelf, "=", start);
        }

        Change clearBefore(Shelf shelf, long start) {
            return delete(shelf, "<", start);
        }

        private Change delete(Shelf shelf, String comparison, long start) {
            statements.add(connection -> {
                try (PreparedStatement delete = connection.prepareStatement(
                        "delete from " + shelf.table() + " where starts_at " + comparison + " ?")) {
                    delete.setLong(1, start);
                    delete.executeUpdate();
                }
            });
            return this;
        }

        Change put(Shelf shelf, long start, List<Block> blocks) {
            statements.add(connection -> {
                try (PreparedStatement insert = connection.prepareStatement(
                        "insert into " + shelf.table() + " (starts_at, caller, target, content) values (?, ?, ?, ?)")) {
                    for (Block block : blocks) {
                        insert.setLong(1, start);
                        insert.setString(2, block.caller());
                        insert.setString(3, block.target());
                        insert.setBytes(4, block.content());
                        insert.addBatch();
                    }
                    insert.executeBatch();
                }
            });
            return this;
        }
    }
}
