package io.reprise.server.alert;

import org.jspecify.annotations.Nullable;

/** Hits out of a total, over some time. Where hits are told apart by cause, they are those of the most frequent. */
record Reading(long hits, long total, long millis, @Nullable String cause) {
    static final Reading NOTHING = new Reading(0, 0, 0, null);

    boolean reaches(double ratio) {
        return hits > 0 && (double) hits >= ratio * (double) total;
    }
}
