package io.reprise.server.brake;

import org.jspecify.annotations.Nullable;

/** Why retries are held off. */
enum Harm {
    /** Nearly everything fails even without them. */
    DOWN,
    MORE_FAILURES,
    SLOWER,
    /** They rescue next to nothing. */
    FUTILE;

    /** The harm that shows with retries on, if any does. */
    static @Nullable Harm between(Evidence on, Evidence off, double errors) {
        if (Signs.failsMore(on, off, errors)) {
            return MORE_FAILURES;
        }
        if (on.faults() > 0 && Signs.isSlower(on, off)) {
            return SLOWER;
        }
        return Signs.isFutile(on) ? FUTILE : null;
    }
}
