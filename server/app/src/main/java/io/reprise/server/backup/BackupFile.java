package io.reprise.server.backup;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.reprise.server.api.ApiException;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A file that {@link BackupWriter} wrote. Reading takes a row at a time, and refuses the request at any flaw. */
record BackupFile(Path path, String schema, Instant takenAt) {
    private static final JsonFactory JSON = new JsonFactory();

    interface Visitor {
        void table(Table table) throws SQLException;

        /** Of the table last named, in the order of its columns. */
        void row(List<@Nullable Object> values) throws SQLException;
    }

    /** Reads only the header. */
    static BackupFile open(Path path) throws IOException {
        if (Files.size(path) == 0) {
            throw refusal("The file is empty.");
        }
        try (InputStream in = Files.newInputStream(path);
                JsonParser json = JSON.createParser(unpacked(in))) {
            return header(path, json);
        } catch (EOFException | JsonEOFException e) {
            throw refusal("The file is cut short.");
        } catch (ZipException
                | CharConversionException
                | JsonProcessingException
                | IllegalArgumentException
                | DateTimeException e) {
            throw refusal("This is not a Reprise backup, or its start is damaged. An export or another policy file is"
                    + " for `reprise apply`, and a zip or tar archive must be unpacked first.");
        }
    }

    /** Shows every row and returns how many there were. The file must have exactly these tables. */
    long read(Map<String, Table> tables, Visitor visitor) throws IOException, SQLException {
        try (InputStream in = Files.newInputStream(path);
                JsonParser json = JSON.createParser(unpacked(in))) {
            header(path, json);
            return readTables(json, new HashMap<>(tables), visitor);
        } catch (EOFException | JsonEOFException e) {
            throw refusal("The backup is cut short.");
        } catch (JsonProcessingException e) {
            // Text that stops between two values, or within a word, is a syntax error like any other to the parser.
            throw refusal("The backup is damaged or cut short.");
        } catch (ZipException | CharConversionException | IllegalArgumentException | DateTimeException e) {
            throw refusal("The backup is damaged.");
        }
    }

    /** A browser may have taken the gzip off, and a backup script may have put another on. */
    private static InputStream unpacked(InputStream file) throws IOException {
        return gunzipIfPacked(gunzipIfPacked(file));
    }

    private static InputStream gunzipIfPacked(InputStream source) throws IOException {
        InputStream in = new BufferedInputStream(source);
        in.mark(2);
        boolean packed = (in.read() | (in.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
        in.reset();
        return packed ? new GZIPInputStream(in, 1 << 16) : in;
    }

    static ApiException refusal(String cause) {
        return new ApiException(422, "bad-backup", cause + " Nothing was changed.");
    }

    private static BackupFile header(Path path, JsonParser json) throws IOException {
        require(json.nextToken() == JsonToken.START_OBJECT && BackupWriter.FORMAT.equals(field(json, "format")));
        String schema = field(json, "schema");
        require(schema.matches("\\d{1,9}(\\.\\d{1,9}){0,3}"));
        BackupFile file = new BackupFile(path, schema, Instant.parse(field(json, "takenAt")));
        require(json.nextToken() == JsonToken.END_OBJECT);
        return file;
    }

    private static long readTables(JsonParser json, Map<String, Table> awaited, Visitor visitor)
            throws IOException, SQLException {
        long rows = 0;
        json.nextToken();
        while (json.currentToken() == JsonToken.START_OBJECT) {
            Table table = readTable(json, awaited);
            visitor.table(table);
            for (; json.nextToken() == JsonToken.START_ARRAY; rows++) {
                visitor.row(readRow(json, table));
            }
        }
        if (json.currentToken() == null) {
            throw new EOFException();
        }
        // Looking for more makes gzip compare its checksum.
        require(BackupWriter.END.equals(json.getText()) && json.nextToken() == null);
        if (!awaited.isEmpty()) {
            throw refusal("The backup lacks tables that this server has: " + String.join(", ", awaited.keySet()) + ".");
        }
        return rows;
    }

    private static Table readTable(JsonParser json, Map<String, Table> awaited) throws IOException {
        Table table = awaited.remove(field(json, "table"));
        require("columns".equals(json.nextFieldName()) && json.nextToken() == JsonToken.START_ARRAY);
        List<String> names = new ArrayList<>();
        while (table != null
                && json.nextToken() == JsonToken.VALUE_STRING
                && names.size() <= table.columns().size()) {
            names.add(json.getText());
        }
        if (table == null || !table.columnNames().equals(names)) {
            throw refusal("The backup is damaged, or has a table that this server's schema does not have.");
        }
        require(json.nextToken() == JsonToken.END_OBJECT);
        return table;
    }

    private static List<@Nullable Object> readRow(JsonParser json, Table table) throws IOException {
        List<@Nullable Object> values = new ArrayList<>();
        for (Table.Column column : table.columns()) {
            JsonToken token = json.nextToken();
            require(token != null && token.isScalarValue());
            values.add(token == JsonToken.VALUE_NULL ? null : column.type().read(json));
        }
        require(json.nextToken() == JsonToken.END_ARRAY);
        return values;
    }

    private static String field(JsonParser json, String name) throws IOException {
        require(name.equals(json.nextFieldName()) && json.nextToken() == JsonToken.VALUE_STRING);
        return json.getText();
    }

    private static void require(boolean asWritten) {
        if (!asWritten) {
            throw new IllegalArgumentException();
        }
    }
}
