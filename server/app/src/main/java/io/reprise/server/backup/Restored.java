package io.reprise.server.backup;

import java.time.Instant;

/** When the restored backup was taken, and how many rows it held. */
public record Restored(Instant takenAt, long rows) {}
