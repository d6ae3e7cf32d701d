package io.reprise.policy;

import org.jspecify.annotations.Nullable;

/** Where a service sits. The layer that governs a route caps its retries. */
public enum Layer {
    GATEWAY(1, 1),
    SERVICE(2, 2),
    DATABASE(0, 0),
    /** Work nobody waits for: a consumed topic or queue, a job. */
    BACKGROUND(5, 3);

    private final int builtInCap;
    private final int builtInRetries;

    Layer(int builtInCap, int builtInRetries) {
        this.builtInCap = builtInCap;
        this.builtInRetries = builtInRetries;
    }

    /** The layer whose cap applies to a route, given the layers of its two ends where they are known. */
    public static Layer governing(@Nullable Layer caller, @Nullable Layer target) {
        if (target == DATABASE || target == BACKGROUND) {
            return target;
        }
        return caller == GATEWAY ? GATEWAY : SERVICE;
    }

    /** The ceiling on retries until an admin changes it. */
    public int builtInCap() {
        return builtInCap;
    }

    int builtInRetries() {
        return builtInRetries;
    }
}
