package io.reprise.server.policy.resolve;

import io.reprise.policy.Policy;
import java.time.Duration;

/** A policy's waits at either end of its jitter, if attempts take no time. */
public enum Waits {
    SHORTEST(0),
    LONGEST(-1);

    private final long randomBits;

    Waits(long randomBits) {
        this.randomBits = randomBits;
    }

    /** All the waits before a retry, the first being 1. */
    public Duration before(Policy policy, int retry) {
        long sum = 0;
        long wait = 0;
        for (int each = 1; each <= retry; each++) {
            wait = policy.backoff().waitNanos(each, wait, () -> randomBits);
            sum += wait;
        }
        return Duration.ofMillis(Math.round(sum / 1e6));
    }

    /** How many retries start within a limit. */
    public int retriesWithin(Policy policy, Duration limit) {
        int retries = policy.retries();
        while (retries > 0 && before(policy, retries).compareTo(limit) >= 0) {
            retries--;
        }
        return retries;
    }
}
