package io.reprise.policy;

import static io.reprise.policy.InvalidPolicyException.require;
import static io.reprise.policy.InvalidPolicyException.requireWait;

import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * The waits between attempts.
 *
 * @param base the first wait, before jitter
 * @param multiplier what each wait is multiplied by to give the next; 1 is a fixed wait
 * @param max the longest wait, after jitter
 * @param spread the fraction that {@link Jitter#PROPORTIONAL} adds or removes
 * @param immediateFirst whether the first retry starts at once, the waits beginning with the second
 * @param schedule if not empty, the waits themselves, in place of base, multiplier and max; the last one repeats
 */
public record Backoff(
        Duration base,
        double multiplier,
        Duration max,
        Jitter jitter,
        double spread,
        boolean immediateFirst,
        List<Duration> schedule) {

    public static final Backoff BUILT_IN =
            new Backoff(Duration.ofMillis(100), 2, Duration.ofSeconds(2), Jitter.FULL, 0.25, false, List.of());

    public Backoff {
        requireWait(base, "backoff.base");
        requireWait(max, "backoff.max");
        require(base.compareTo(max) <= 0, "backoff.max", "must not be shorter than backoff.base");
        require(multiplier >= 1 && multiplier <= 100, "backoff.multiplier", "must be between 1 and 100");
        require(spread >= 0 && spread <= 1, "backoff.spread", "must be between 0 and 1");
        require(schedule.size() <= Policy.MOST_RETRIES, "backoff.schedule", "must not have more than 100 waits");
        schedule = List.copyOf(schedule);
        schedule.forEach(wait -> requireWait(wait, "backoff.schedule"));
    }

    /** Waits that double from {@code base} up to {@code max}, with full jitter. */
    public static Backoff exponential(Duration base, Duration max) {
        return new Backoff(base, BUILT_IN.multiplier, max, BUILT_IN.jitter, BUILT_IN.spread, false, List.of());
    }

    /** The same wait every time, with no jitter. */
    public static Backoff fixed(Duration wait) {
        return new Backoff(wait, 1, wait, Jitter.NONE, BUILT_IN.spread, false, List.of());
    }

    public Backoff withJitter(Jitter newJitter) {
        return new Backoff(base, multiplier, max, newJitter, spread, immediateFirst, schedule);
    }

    /**
     * The wait before a retry, in nanoseconds.
     *
     * @param retry 1 for the first retry
     * @param previousNanos the wait before the previous retry, or 0
     */
    public long waitNanos(int retry, long previousNanos, RandomGenerator random) {
        int step = immediateFirst ? retry - 2 : retry - 1;
        if (step < 0) {
            return 0;
        }
        // Doubles saturate where longs would wrap, and the final cast maps 0 * infinity to 0.
        double first = base.toNanos();
        double ceiling = max.toNanos();
        double wait = Math.min(ceiling, step == 0 ? first : first * Math.pow(multiplier, step));
        if (!schedule.isEmpty()) {
            wait = schedule.get(Math.min(step, schedule.size() - 1)).toNanos();
            first = wait;
            ceiling = jitter == Jitter.PROPORTIONAL ? wait * (1 + spread) : wait;
        }
        double draw = random.nextDouble();
        double jittered = switch (jitter) {
            case FULL -> wait * draw;
            case EQUAL -> wait * (1 + draw) / 2;
            case DECORRELATED -> first + draw * (3 * Math.max(first, (double) previousNanos) - first);
            case PROPORTIONAL -> wait * (1 + spread * (2 * draw - 1));
            case NONE -> wait;
        };
        return (long) Math.min(ceiling, jittered);
    }
}
