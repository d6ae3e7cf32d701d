package io.reprise.bench.storm;

/** One process's own limit on retries, beyond the cap. */
@FunctionalInterface
interface Throttle {
    Throttle NONE = () -> underCap -> underCap;
    Throttle NO_RETRIES = () -> underCap -> false;

    Call begin();

    /** What the throttle is told of one call. */
    @FunctionalInterface
    interface Call {
        /** An attempt has failed. It is told even when the cap allows no more, as some throttles count that. */
        boolean mayRetry(boolean underCap);

        default void succeeded() {}
    }
}
