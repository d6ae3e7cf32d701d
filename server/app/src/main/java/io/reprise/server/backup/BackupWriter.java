package io.reprise.server.backup;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Collection;
import java.util.zip.GZIPOutputStream;
import org.h2.jdbc.JdbcConnection;

/**
 * Writes a backup: lines of JSON in gzip, whose checksum shows any damage. A header comes first, then for each table an
 * object that names its columns and an array for each row, and last the string {@code "end"}.
 */
final class BackupWriter {
    static final String FORMAT = "reprise-backup";
    static final String END = "end";

    /** Few, since a block of telemetry can be megabytes. */
    private static final int ROWS_AT_ONCE = 32;

    private BackupWriter() {}

    /** Writes the database as it is at one moment, holding up no writer. The connection is fit only to be closed. */
    static void write(Connection connection, String schema, Instant now, OutputStream out)
            throws SQLException, IOException {
        Collection<Table> tables = Table.all(connection).values();
        beginSnapshot(connection);
        // Not closed on a failure, which would make half a backup a whole gzip file.
        GZIPOutputStream gzip = new GZIPOutputStream(out, 1 << 16);
        JsonGenerator json = new JsonFactory().createGenerator(gzip).setPrettyPrinter(new MinimalPrettyPrinter("\n"));
        json.writeStartObject();
        json.writeStringField("format", FORMAT);
        json.writeStringField("schema", schema);
        json.writeStringField("takenAt", now.toString());
        json.writeEndObject();
        for (Table table : tables) {
            write(connection, table, json);
        }
        json.writeString(END);
        json.writeRaw('\n');
        json.close();
    }

    private static void beginSnapshot(Connection connection) throws SQLException {
        if (connection instanceof JdbcConnection) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("set lazy_query_execution true");
            }
            // Under repeatable read, H2 would fix each table only when it is first read.
            connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        } else {
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        }
        connection.setAutoCommit(false);
    }

    private static void write(Connection connection, Table table, JsonGenerator json) throws SQLException, IOException {
        json.writeStartObject();
        json.writeStringField("table", table.name());
        json.writeFieldName("columns");
        json.writeArray(
                table.columnNames().toArray(String[]::new), 0, table.columns().size());
        json.writeEndObject();
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(ROWS_AT_ONCE);
            try (ResultSet rows = statement.executeQuery(
                    "select " + String.join(", ", table.columnNames()) + " from " + table.name())) {
                while (rows.next()) {
                    json.writeStartArray();
                    for (int i = 0; i < table.columns().size(); i++) {
                        table.columns().get(i).type().write(rows, i + 1, json);
                    }
                    json.writeEndArray();
                }
            }
        }
    }
}
