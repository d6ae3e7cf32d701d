package io.reprise.server.storage;

import com.google.common.base.Throwables;
import io.reprise.server.Outages;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Tries the database before Quarkus starts, which would report a wrong setting as pages of stack traces. */
public final class Preflight {
    private static final int OLDEST_VERSION = 14;

    private Preflight() {}

    /** Why the server cannot run on this database, in one line that says what to change. */
    public static Optional<String> problem(Storage storage) {
        return storage.isPostgres() ? postgresProblem(storage) : embeddedProblem(storage);
    }

    private static Optional<String> embeddedProblem(Storage embedded) {
        try (Connection connection = embedded.open(Map.of())) {
            return laterSchema(embedded, connection);
        } catch (SQLException e) {
            return Optional.of(
                    "reprise.mv.db in the data directory cannot be opened (%s). If its disk is not full or read-only, move the file away, start again and restore a backup."
                            .formatted(Outages.describe(e)));
        }
    }

    private static Optional<String> postgresProblem(Storage postgres) {
        try (Connection connection = postgres.open(Map.of());
                Statement statement = connection.createStatement();
                ResultSet facts = statement.executeQuery("""
                        select current_setting('server_encoding'), current_setting('transaction_read_only')::boolean,
                            has_schema_privilege(current_schema(), 'create'), current_user,
                            to_regclass('flyway_schema_history') is null
                                and exists (select from pg_tables where schemaname = current_schema())
                        """)) {
            facts.next();
            if (connection.getMetaData().getDatabaseMajorVersion() < OLDEST_VERSION) {
                return Optional.of(postgres + " is older than version " + OLDEST_VERSION + ".");
            }
            if (!facts.getString(1).equals("UTF8")) {
                return Optional.of(postgres + " has the encoding " + facts.getString(1) + ". Create it with UTF8.");
            }
            if (facts.getBoolean(2)) {
                return Optional.of(postgres + " is read-only. Point REPRISE_DB_URL at the primary.");
            }
            if (!facts.getBoolean(3)) {
                return Optional.of(
                        postgres + " lets " + facts.getString(4) + " create no tables. Make that user its owner.");
            }
            if (facts.getBoolean(5)) {
                return Optional.of(postgres + " has another program's tables. Give Reprise a database of its own.");
            }
            return laterSchema(postgres, connection);
        } catch (SQLException e) {
            return Optional.of(explain(postgres, e));
        }
    }

    private static Optional<String> laterSchema(Storage storage, Connection connection) throws SQLException {
        try (ResultSet history =
                connection.getMetaData().getTables(null, connection.getSchema(), "flyway_schema_history", null)) {
            if (!history.next()) {
                return Optional.empty();
            }
        }
        try (Statement statement = connection.createStatement();
                ResultSet applied = statement.executeQuery("""
                        select "version", "script" from "flyway_schema_history"
                        where "type" = 'SQL' order by "installed_rank" desc
                        """)) {
            while (applied.next()) {
                String script = applied.getString(2);
                if (Preflight.class.getResource("/db/migration/" + script.substring(script.lastIndexOf('/') + 1))
                        == null) {
                    return Optional.of(
                            "A later version of Reprise has migrated %s, to version %s of the schema. Run that version, or start on an empty database and restore a backup from before the upgrade."
                                    .formatted(storage, applied.getString(1)));
                }
            }
            return Optional.empty();
        }
    }

    private static String explain(Storage postgres, SQLException failure) {
        String cause = Throwables.getRootCause(failure) instanceof UnknownHostException
                ? "no such host"
                : Outages.describe(failure);
        String state = Objects.toString(failure.getSQLState(), "");
        if (state.startsWith("28") || state.equals("08004")) {
            return "%s refused the sign-in (%s). Check REPRISE_DB_USER and REPRISE_DB_PASSWORD."
                    .formatted(postgres, cause);
        }
        if (state.equals("3D000")) {
            return "%s has no such database. Create it, or check REPRISE_DB_URL.".formatted(postgres);
        }
        return "%s cannot be reached (%s). Check that it runs, and REPRISE_DB_URL.".formatted(postgres, cause);
    }
}
