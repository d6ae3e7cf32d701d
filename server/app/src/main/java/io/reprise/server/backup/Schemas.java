package io.reprise.server.backup;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationVersion;
import org.h2.jdbcx.JdbcDataSource;

/** The versions of the schema that this server knows. */
@Singleton
class Schemas {
    private final Flyway live;

    Schemas(Flyway live) {
        this.live = live;
    }

    /** The database's, which during an upgrade may be later than this node's. */
    String current() {
        return live.info().current().getVersion().getVersion();
    }

    /**
     * The same backup in the current schema. An older one is loaded into a database of its own time, which the ordinary
     * migrations then bring up to date.
     *
     * @param scratch a directory for that database and the new file
     */
    BackupFile upToDate(BackupFile file, Path scratch) throws IOException, SQLException {
        String current = current();
        if (file.schema().equals(current)) {
            return file;
        }
        List<MigrationVersion> known =
                Arrays.stream(live.info().all()).map(MigrationInfo::getVersion).toList();
        if (!known.contains(MigrationVersion.fromVersion(file.schema()))) {
            throw BackupFile.refusal(
                    "The backup has version %s of the schema, which this server, at version %s, does not know. Upgrade the server first."
                            .formatted(file.schema(), current));
        }
        JdbcDataSource database = new JdbcDataSource();
        database.setURL("jdbc:h2:file:" + scratch.toAbsolutePath().resolve("upgrade") + ";TRACE_LEVEL_FILE=0");
        Path upgraded = scratch.resolve("upgraded");
        try (Connection connection = database.getConnection();
                OutputStream out = Files.newOutputStream(upgraded)) {
            migrate(database, file.schema());
            new Loader(file, connection).replaceRows(connection);
            migrate(database, current);
            BackupWriter.write(connection, current, file.takenAt(), out);
        }
        return BackupFile.open(upgraded);
    }

    void migrate(DataSource database, String version) {
        Flyway.configure(live.getConfiguration().getClassLoader())
                .resourceProvider(live.getConfiguration().getResourceProvider())
                .javaMigrationClassProvider(live.getConfiguration().getJavaMigrationClassProvider())
                .dataSource(database)
                .target(version)
                .load()
                .migrate();
    }
}
