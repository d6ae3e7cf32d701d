package io.reprise.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.reprise.engine.Engine;
import io.reprise.engine.LinkSettings;
import io.reprise.engine.Log;
import io.reprise.proto.SnapshotFile;
import io.reprise.snapshot.Snapshot;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Snapshots on disk: the last good one from the server, and one shipped with the deployment. */
final class SnapshotStore {
    private static final long LARGEST_BYTES = 32 << 20;

    private final Engine engine;
    private final Path directory;
    private final List<Path> caches;
    private final @Nullable Path shipped;
    private boolean saveFailing;

    SnapshotStore(LinkSettings settings, Engine engine) {
        this.engine = engine;
        directory = settings.cacheDirectory();
        caches = ServerAddress.of(settings.servers()).stream()
                .map(node -> settings.cacheDirectory()
                        .resolve(fileName(node, engine.settings().service())))
                .toList();
        shipped = settings.snapshotFile();
    }

    /**
     * Keyed by server too, so that staging's policies are never enforced in production. Every node has its copy, so the
     * cache is found again while any one of them stays in the list.
     */
    private static String fileName(ServerAddress node, String service) {
        String key = node + " " + service;
        String readable = service.substring(0, Math.min(40, service.length())).replaceAll("[^A-Za-z0-9-]", "_");
        return readable + "-" + UUID.nameUUIDFromBytes(key.getBytes(UTF_8)) + ".snapshot";
    }

    /** Puts the latest cached snapshot that is whole in force or, failing that, the shipped one. */
    void load() {
        List<Path> latestFirst = caches.stream()
                .filter(Files::exists)
                .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
                .toList();
        for (Path cache : latestFirst) {
            if (load(cache)) {
                return;
            }
        }
        if (shipped != null) {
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

    void save(Snapshot snapshot) {
        try {
            String text = SnapshotFile.write(snapshot);
            for (Path cache : caches) {
                replace(cache, text);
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

    /** In one step, so that a crash or a second process never sees half a file. */
    private void replace(Path cache, String text) throws IOException {
        // A temporary file can be read by its owner alone.
        Path draft = Files.createTempFile(Files.createDirectories(directory), null, null);
        try {
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
            Files.move(draft, cache, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
