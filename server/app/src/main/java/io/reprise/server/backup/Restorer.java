package io.reprise.server.backup;

import com.google.common.io.ByteStreams;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.Outages;
import io.reprise.server.OwnerOnly;
import io.reprise.server.access.Revocations;
import io.reprise.server.api.ApiException;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import io.reprise.server.cluster.SharedState;
import io.reprise.server.storage.Storage;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Restores one backup at a time. It is kept on disk and read through before any row changes, and then all do or none. */
@Singleton
class Restorer {
    /** What a server that has only been started lacks. Whatever else is stored needs one of these first. */
    private static final String HAS_DATA = """
            select exists (select 1 from revision) or exists (select 1 from receiver) or exists (select 1 from pause)
                or exists (select 1 from silence) or exists (select 1 from declaration)
                or exists (select 1 from token where not built_in)
            """;

    private final Storage storage;
    private final DataSource pool;
    private final Schemas schemas;
    private final SharedState shared;
    private final Revocations revocations;
    private final Audit audit;
    private final Path scratch;
    private final Semaphore turn = new Semaphore(1);

    Restorer(
            Storage storage,
            DataSource pool,
            Schemas schemas,
            SharedState shared,
            Revocations revocations,
            Audit audit,
            @ConfigProperty(name = "reprise.data-dir") String dataDir) {
        this.storage = storage;
        this.pool = pool;
        this.schemas = schemas;
        this.shared = shared;
        this.revocations = revocations;
        this.audit = audit;
        scratch = Path.of(dataDir, "reprise-restoring");
    }

    /** A server that was killed during a restore leaves a copy of the backup. */
    void start(@Observes StartupEvent start) throws IOException {
        clearScratch();
    }

    Restored restore(InputStream upload, boolean overwrite, String author) throws IOException, SQLException {
        if (!turn.tryAcquire()) {
            throw new ApiException(409, "restore-under-way", "Another restore is under way.");
        }
        try {
            BackupFile file = BackupFile.open(receive(upload));
            Loader loader;
            try (Connection own = storage.connect()) {
                requireRoom(own, overwrite);
                loader = new Loader(schemas.upToDate(file, scratch), own);
            }
            shared.replaceAll(() -> {
                revocations.keepThrough(() -> replaceRows(loader, overwrite));
                audit.record(
                        author,
                        AuditKind.BACKUP,
                        "restore",
                        "Restored the backup taken at " + file.takenAt() + ", of " + loader.rows() + " rows");
            });
            return new Restored(file.takenAt(), loader.rows());
        } finally {
            try {
                clearScratch();
            } finally {
                turn.release();
            }
        }
    }

    private Path receive(InputStream upload) {
        Path file = scratch.resolve("upload");
        try {
            Files.createDirectories(scratch, OwnerOnly.directory());
            // The embedded database needs the rest, to hold the same rows.
            long room = Files.getFileStore(scratch).getUsableSpace() / 2;
            if (Files.copy(ByteStreams.limit(upload, room + 1), file) > room) {
                throw new ApiException(
                        413,
                        "too-large",
                        "A backup may take half of the free space in the server's data directory, which is "
                                + (room >> 20) + " MiB. Nothing was changed.");
            }
            return file;
        } catch (IOException e) {
            throw new ApiException(
                    507,
                    "not-received",
                    "The backup could not be received into the server's data directory (" + e
                            + "). Nothing was changed.");
        }
    }

    private void replaceRows(Loader loader, boolean overwrite) {
        try (Connection connection = pool.getConnection()) {
            requireRoom(connection, overwrite);
            loader.replaceRows(connection);
        } catch (SQLException e) {
            if (Outages.isCause(e)) {
                throw new IllegalStateException(e);
            }
            // The database's own words would quote the row, which may hold a secret.
            throw BackupFile.refusal("The database refused a row of the backup (SQLSTATE " + e.getSQLState() + ").");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void requireRoom(Connection connection, boolean overwrite) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet hasData = statement.executeQuery(HAS_DATA)) {
            if (!overwrite && hasData.next() && hasData.getBoolean(1)) {
                throw new ApiException(
                        409,
                        "not-empty",
                        "This server has data, all of which a restore would replace. To go ahead, add --overwrite (overwrite=true in the API).");
            }
        }
    }

    private void clearScratch() throws IOException {
        if (Files.exists(scratch)) {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
