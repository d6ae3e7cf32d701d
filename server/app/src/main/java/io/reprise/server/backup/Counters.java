package io.reprise.server.backup;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.jdbc.JdbcConnection;
import org.jspecify.annotations.Nullable;

/** Notes the highest id of each table in a backup, so that the database can go on numbering from there. */
final class Counters implements BackupFile.Visitor {
    private final Map<Counter, Long> highest = new HashMap<>();
    private Table table = new Table("", List.of());

    @Override
    public void table(Table next) {
        table = next;
    }

    @Override
    public void row(List<@Nullable Object> values) {
        for (int i = 0; i < values.size(); i++) {
            Table.Column column = table.columns().get(i);
            if (column.generated() && values.get(i) instanceof Long id) {
                highest.merge(new Counter(table.name(), column.name()), id, Math::max);
            }
        }
    }

    /** Neither database can undo this. So counters only go up, which does no harm if the restore then fails. */
    void advance(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (Map.Entry<Counter, Long> each : highest.entrySet()) {
                if (connection instanceof JdbcConnection) {
                    each.getKey().advanceH2(statement, each.getValue());
                } else {
                    each.getKey().advancePostgres(statement, each.getValue());
                }
            }
        }
    }

    private record Counter(String table, String column) {
        void advancePostgres(Statement statement, long past) throws SQLException {
            statement.execute("select setval(s, greatest(nextval(s), %s)) from pg_get_serial_sequence('%s', '%s') s"
                    .formatted(past, table, column));
        }

        void advanceH2(Statement statement, long past) throws SQLException {
            try (ResultSet next = statement.executeQuery(
                    "select identity_base from information_schema.columns where table_name = upper('%s') and column_name = upper('%s')"
                            .formatted(table, column))) {
                if (next.next() && next.getLong(1) > past) {
                    return;
                }
            }
            statement.execute("alter table %s alter column %s restart with %s".formatted(table, column, past + 1));
        }
    }
}
