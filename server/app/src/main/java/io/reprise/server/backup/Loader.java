package io.reprise.server.backup;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts a backup's rows in place of a database's own. */
final class Loader {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int BYTES_A_VALUE = 64;

    private final BackupFile file;
    private final Map<String, Table> tables;
    private final long rows;

    /** Reads the whole file, which must be of this database's schema, and changes no row. */
    Loader(BackupFile file, Connection connection) throws IOException, SQLException {
        this.file = file;
        tables = Table.all(connection);
        Counters counters = new Counters();
        rows = file.read(tables, counters);
        counters.advance(connection);
    }

    long rows() {
        return rows;
    }

    /** In the connection's transaction, so that readers see the old rows until they see all the new. */
    void replaceRows(Connection connection) throws IOException, SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String table : Lists.reverse(List.copyOf(tables.keySet()))) {
                statement.executeUpdate("delete from " + table);
            }
        }
        try (Inserts inserts = new Inserts(connection)) {
            file.read(tables, inserts);
            inserts.flush();
        }
    }

    private static final class Inserts implements BackupFile.Visitor, AutoCloseable {
        private final Connection connection;
        private @Nullable PreparedStatement insert;
        private long batchedBytes;

        Inserts(Connection connection) {
            this.connection = connection;
        }

        @Override
        public void table(Table table) throws SQLException {
            flush();
            close();
            insert = connection.prepareStatement("insert into %s (%s) values (%s)"
                    .formatted(
                            table.name(),
                            String.join(", ", table.columnNames()),
                            String.join(
                                    ", ", Collections.nCopies(table.columns().size(), "?"))));
        }

        @Override
        public void row(List<@Nullable Object> values) throws SQLException {
            PreparedStatement statement = Objects.requireNonNull(insert);
            for (int i = 0; i < values.size(); i++) {
                Object value = values.get(i);
                statement.setObject(i + 1, value);
                batchedBytes += BYTES_A_VALUE
                        + (value instanceof byte[] bytes
                                ? bytes.length
                                : value instanceof String text ? text.length() : 0);
            }
            statement.addBatch();
            if (batchedBytes >= BATCH_BYTES) {
                flush();
            }
        }

        void flush() throws SQLException {
            if (insert != null) {
                insert.executeBatch();
                batchedBytes = 0;
            }
        }

        @Override
        public void close() throws SQLException {
            if (insert != null) {
                insert.close();
            }
        }
    }
}
