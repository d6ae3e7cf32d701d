package io.reprise.server.backup;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A table as the database describes it, with its names in lower case. No name in a statement comes from a file. */
record Table(String name, List<Column> columns) {
    /** @param generated whether the database numbers it */
    record Column(String name, ColumnType type, boolean generated) {}

    /** The tables that a backup holds, by name, each after those that it refers to. */
    static Map<String, Table> all(Connection connection) throws SQLException {
        Map<String, Table> unordered = new TreeMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet columns = statement.executeQuery("""
                        select c.table_name, c.column_name, c.data_type, c.is_identity
                        from information_schema.columns c
                        join information_schema.tables t on t.table_schema = c.table_schema and t.table_name = c.table_name
                        where c.table_schema = current_schema and t.table_type = 'BASE TABLE'
                        order by c.ordinal_position
                        """)) {
            while (columns.next()) {
                String table = columns.getString(1).toLowerCase(Locale.ROOT);
                // Those describe the installation's schema and its running nodes, not its data.
                if (!table.equals("flyway_schema_history") && !table.startsWith("live_")) {
                    unordered
                            .computeIfAbsent(table, name -> new Table(name, new ArrayList<>()))
                            .columns()
                            .add(new Column(
                                    columns.getString(2).toLowerCase(Locale.ROOT),
                                    ColumnType.of(columns.getString(3)),
                                    columns.getString(4).equals("YES")));
                }
            }
        }
        Map<String, Table> ordered = new LinkedHashMap<>();
        for (String name : List.copyOf(unordered.keySet())) {
            move(name, unordered, ordered, connection);
        }
        return ordered;
    }

    private static void move(String name, Map<String, Table> from, Map<String, Table> to, Connection connection)
            throws SQLException {
        Table table = from.remove(name);
        if (table != null) {
            for (String parent : table.parents(connection)) {
                move(parent, from, to, connection);
            }
            to.put(name, table);
        }
    }

    private Set<String> parents(Connection connection) throws SQLException {
        String stored = connection.getMetaData().storesUpperCaseIdentifiers() ? name.toUpperCase(Locale.ROOT) : name;
        Set<String> parents = new HashSet<>();
        try (ResultSet keys = connection.getMetaData().getImportedKeys(null, connection.getSchema(), stored)) {
            while (keys.next()) {
                parents.add(keys.getString("PKTABLE_NAME").toLowerCase(Locale.ROOT));
            }
        }
        return parents;
    }

    List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }
}
