package io.reprise.server.backup;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.UUID;

/** The types of column that both databases have, and how a backup writes each. */
enum ColumnType {
    INTEGER,
    REAL,
    BOOLEAN,
    TEXT,
    BYTES,
    ID,
    TIME;

    /** @param standardName as {@code information_schema} has it */
    static ColumnType of(String standardName) {
        return switch (standardName.toLowerCase(Locale.ROOT)) {
            case "smallint", "integer", "bigint" -> INTEGER;
            case "double precision" -> REAL;
            case "boolean" -> BOOLEAN;
            case "character varying", "character large object", "text" -> TEXT;
            case "binary varying", "bytea" -> BYTES;
            case "uuid" -> ID;
            case "timestamp with time zone" -> TIME;
            default -> throw new IllegalStateException("A backup cannot hold a column of the type " + standardName);
        };
    }

    void write(ResultSet row, int column, JsonGenerator json) throws SQLException, IOException {
        if (row.getObject(column) == null) {
            json.writeNull();
            return;
        }
        switch (this) {
            case INTEGER -> json.writeNumber(row.getLong(column));
            case REAL -> json.writeString(Double.toString(row.getDouble(column)));
            case BOOLEAN -> json.writeBoolean(row.getBoolean(column));
            case TEXT, ID -> json.writeString(row.getString(column));
            case BYTES -> json.writeBinary(row.getBytes(column));
            case TIME ->
                json.writeString(
                        row.getObject(column, OffsetDateTime.class).toInstant().toString());
        }
    }

    /** The parser's current value, which is not null, as JDBC takes it. */
    Object read(JsonParser json) throws IOException {
        return switch (this) {
            case INTEGER -> Long.valueOf(json.getLongValue());
            case REAL -> Double.valueOf(json.getText());
            case BOOLEAN -> Boolean.valueOf(json.getBooleanValue());
            case TEXT -> json.getText();
            case BYTES -> json.getBinaryValue();
            case ID -> UUID.fromString(json.getText());
            case TIME -> Instant.parse(json.getText()).atOffset(ZoneOffset.UTC);
        };
    }
}
