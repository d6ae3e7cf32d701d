package io.reprise.server.history;

import java.util.Locale;

/**
 * A table of packed blocks. Each is written at its newest end and cleared from its oldest, and holds rows of one life
 * span: with {@code WRITE_DELAY=0} H2 never compacts its file, and reuses a commit's space only once all of it is dead.
 */
enum Shelf {
    /** What each save added to an hour that is still open. The target column tells the saves apart. */
    JOURNAL,
    /** One block, of every service's bookmark. */
    BOOKMARKS,
    /** A route's minutes of one hour. */
    MINUTES,
    /** The sums of a caller's series over one hour. */
    HOUR_SUMS,
    /** A route's hours of one day. */
    HOURS,
    /** The sums of a caller's series over one day. */
    DAY_SUMS;

    String table() {
        return "traffic_" + name().toLowerCase(Locale.ROOT);
    }
}
