package io.reprise.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.reprise.engine.Engine;
import io.reprise.engine.LinkProvider;
import io.reprise.engine.Log;
import io.reprise.proto.SnapshotFile;
import io.reprise.snapshot.Snapshot;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Snapshots on disk: the last good one from the server, and one shipped with the deployment. */
final class SnapshotStore {
    private static final long LARGEST_BYTES = 32 << 20;

    private final Engine engine;
    private final Path directory;
    private final @Nullable Path cache;
    private final @Nullable Path shipped;
    private boolean saveFailing;

    SnapshotStore(LinkProvider.Settings settings, Engine engine) {
        this.engine = engine;
        URI server = settings.server();
        directory = settings.cacheDirectory();
        cache = server == null
                ? null
                : directory.resolve(fileName(server, engine.settings().service()));
        shipped = settings.snapshotFile();
    }

    /** Keyed by server too, so that staging's policies are never enforced in production. */
    private static String fileName(URI server, String service) {
        String key = ServerAddress.of(server) + " " + service;
        String readable = service.substring(0, Math.min(40, service.length())).replaceAll("[^A-Za-z0-9-]", "_");
        return readable + "-" + UUID.nameUUIDFromBytes(key.getBytes(UTF_8)) + ".snapshot";
    }

    /** Puts the cached snapshot in force or, failing that, the shipped one. */
    void load() {
        boolean cached = cache != null && Files.exists(cache) && load(cache);
        if (!cached && shipped != null) {
            load(shipped);
        }
    }

    private boolean load(Path file) {
        String problem;
        try {
            if (Files.size(file) <= LARGEST_BYTES) {
                engine.apply(SnapshotFile.read(new String(Files.readAllBytes(file), UTF_8)));
                return true;
            }
            problem = "it is larger than 32 MB";
        } catch (NoSuchFileException e) {
            problem = "there is no such file";
        } catch (IllegalArgumentException e) {
            problem = e.getMessage();
        } catch (IOException | RuntimeException | LinkageError e) {
            problem = e.toString();
        }
        Log.write(Level.WARNING, "The snapshot " + file + " is not used: " + problem);
        return false;
    }

    /** Replaces the cache in one step, so that a crash or a second process never sees half a file. */
    void save(Snapshot snapshot) {
        if (cache == null) {
            return;
        }
        try {
            // A temporary file can be read by its owner alone.
            Path draft = Files.createTempFile(Files.createDirectories(directory), null, null);
            try {
                Files.writeString(
                        draft, SnapshotFile.write(snapshot), StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
                Files.move(draft, cache, ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            saveFailing = false;
        } catch (IOException | RuntimeException e) {
            if (!saveFailing) {
                Log.write(
                        Level.WARNING,
                        "Policies are in force but cannot be saved for the next start (" + e
                                + "). Set REPRISE_CACHE_DIR to a writable directory");
            }
            saveFailing = true;
        }
    }
}
