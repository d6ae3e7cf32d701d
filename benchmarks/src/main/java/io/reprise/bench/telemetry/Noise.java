package io.reprise.bench.telemetry;

import io.reprise.decision.Reason;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Histogram;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Counts of routes that are busy and never quite well: 10 to 1,000 calls a second, of which 0.5% to 5% fail at first.
 * They are drawn from a large pool, made beforehand so that a run's time is the server's.
 */
public final class Noise {
    private static final int KINDS = 20;
    private static final int POOL = 1_000;
    private static final int MOST_DRAWS = 400;
    private static final List<String> CAUSES = List.of("503", "timeout", "reset", "502", "java.io.EOFException");

    private final SplittableRandom random = new SplittableRandom(1);
    private final Counts[][] pools = new Counts[KINDS][POOL];

    /** @param seconds how much traffic each sample holds */
    public Noise(double seconds) {
        for (int kind = 0; kind < KINDS; kind++) {
            double perSecond = 10 * Math.pow(100, kind / (KINDS - 1.0));
            double failing = random.nextDouble(0.005, 0.05);
            for (int i = 0; i < POOL; i++) {
                pools[kind][i] = make(perSecond * seconds * random.nextDouble(0.5, 1.5), failing);
            }
        }
    }

    public Counts next(int route) {
        return pools[route % KINDS][random.nextInt(POOL)];
    }

    private Counts make(double expectedCalls, double failing) {
        long calls = Math.max(1, around(expectedCalls));
        long retried = around(calls * failing);
        long again = Math.min(retried, around(retried * 0.2));
        long usedUp = Math.min(again, around(again * 0.3));
        long refused = around(retried * 0.05);
        long rejected = around(calls * 0.002);
        long faults = retried + again + usedUp + refused;
        long attempts = calls + retried + again;
        long timed = Math.min(attempts, around(attempts * 0.8));
        Counts counts = new Counts()
                .add(Counter.CALLS, calls)
                .add(Counter.ATTEMPTS, attempts)
                .add(Counter.RETRIES, retried + again)
                .add(Counter.RESCUED, retried - usedUp)
                .add(Counter.FAULTS, faults)
                .add(Counter.RETRY_FAULTS, again + usedUp)
                .add(Counter.TIMEOUTS, around(faults * 0.25))
                .add(Counter.UNREACHED, around(faults * 0.1))
                .add(Counter.TIMED, timed)
                .add(Counter.TIMED_MICROS, timed * random.nextLong(5_000, 50_000))
                .add(Counter.RETRIED_MILLIS, retried * random.nextLong(150, 400))
                .add(Reason.RETRIES_USED_UP, usedUp)
                .add(Reason.BUDGET, refused)
                .add(Reason.NOT_RETRYABLE, rejected)
                .add(Histogram.RESCUED_AT, 1, retried - again)
                .add(Histogram.RESCUED_AT, 2, again - usedUp)
                .add(Histogram.FAILED_AT, 2, usedUp);
        for (int i = 0; i < CAUSES.size(); i++) {
            addCause(counts, CAUSES.get(i), around(faults / Math.pow(2, i + 1)));
        }
        addCause(counts, "404", rejected);
        // Log-normal about 180 ms, with one in a hundred over a second.
        long draws = Math.min(retried, MOST_DRAWS);
        for (long i = 0; i < draws; i++) {
            counts.add(
                    Histogram.LATENCY,
                    (int) Math.round(random.nextGaussian(30, 4.5)),
                    draws == retried ? 1 : around((double) retried / draws));
        }
        return counts;
    }

    private static void addCause(Counts counts, String cause, long attempts) {
        if (attempts > 0) {
            counts.addCause(cause, attempts);
        }
    }

    /** About as a count of independent events varies. */
    private long around(double mean) {
        return mean < 1
                ? (random.nextDouble() < mean ? 1 : 0)
                : Math.max(0, Math.round(random.nextGaussian(mean, Math.sqrt(mean))));
    }
}
