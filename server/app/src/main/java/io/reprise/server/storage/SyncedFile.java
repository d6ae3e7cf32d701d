package io.reprise.server.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import org.h2.store.fs.FilePathWrapper;

/** H2's file, opened so that a write returns once it is on the disk. H2 itself would leave commits in the OS's cache. */
public final class SyncedFile extends FilePathWrapper {
    static final String SCHEME = "synced";

    @Override
    public String getScheme() {
        return SCHEME;
    }

    /** H2 would open a file that it cannot write as read-only, and stay so after the disk is mended. */
    @Override
    public boolean canWrite() {
        return true;
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        return getBase().open(mode.equals("rw") ? "rwd" : mode);
    }
}
