package io.reprise.server.storage;

import io.quarkus.runtime.StartupEvent;
import io.reprise.server.history.Archive;
import io.reprise.server.history.H2File;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import javax.sql.DataSource;

/** Keeps the embedded database's file near the size of its content. */
@Singleton
class Compaction {
    void start(@Observes StartupEvent startup, Storage storage, Loops loops, DataSource database) {
        if (!storage.isPostgres()) {
            loops.every(Archive.SAVE_EVERY, Loop.HISTORY, "Compacting the database", () -> H2File.compact(database));
        }
    }
}
