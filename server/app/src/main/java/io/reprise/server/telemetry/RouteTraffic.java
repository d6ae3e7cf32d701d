package io.reprise.server.telemetry;

import io.reprise.decision.Reason;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A route's traffic in a period. Totals, endings, causes, latency and retries are over all the points.
 *
 * @param from the period as it was fitted to whole steps, and so is {@code to}
 * @param operations those with traffic in or near the period; the empty name stands for calls that name none
 * @param points oldest first
 * @param instances those in most trouble first, over the minutes of the period that are among the last 15
 * @param instancesOmitted how many more there were
 * @param droppedReports reports of the caller's agents that were lost, on whatever route, so that counts may be too low
 */
public record RouteTraffic(
        Instant from,
        Instant to,
        int stepSeconds,
        List<String> operations,
        List<TrafficPoint> points,
        TrafficTotals totals,
        List<Ending> endings,
        List<FailureCause> causes,
        @Nullable RetriedLatency latency,
        List<RetryYield> retries,
        List<InstanceTraffic> instances,
        int instancesOmitted,
        long droppedReports) {

    /** One step. Its rates are null where no agent of the caller was in touch, which is not the same as no calls. */
    public record TrafficPoint(
            Instant at,
            @Nullable Rates rates,
            List<Ending> endings,
            @Nullable RetriedLatency latency) {}

    /** Counts, where {@link Rates} are per second. */
    public record TrafficTotals(
            long calls,
            long attempts,
            long retries,
            long retriesWanted,
            long rescued,
            long failed,
            long fallbacks,
            long deadLetters) {
        static TrafficTotals of(Counts counts) {
            return new TrafficTotals(
                    counts.get(Counter.CALLS),
                    counts.get(Counter.ATTEMPTS),
                    counts.get(Counter.RETRIES),
                    counts.retriesWanted(),
                    counts.get(Counter.RESCUED),
                    counts.failedCalls(),
                    counts.get(Counter.FALLBACKS),
                    counts.get(Counter.DEAD_LETTERS));
        }
    }

    /** How long the calls that were retried took, waits included, to within a tenth. */
    public record RetriedLatency(long p50Millis, long p99Millis) {
        /** Null if none was. */
        static @Nullable RetriedLatency of(Counts counts) {
            Double median = counts.latencyMillis(0.5);
            Double tail = counts.latencyMillis(0.99);
            return median == null || tail == null ? null : new RetriedLatency(Math.round(median), Math.round(tail));
        }
    }

    /** How many calls made a retry, numbered from 1, and how many of them it made succeed. */
    public record RetryYield(int retry, long reached, long rescued) {
        static List<RetryYield> of(Counts counts) {
            return IntStream.rangeClosed(1, Counts.LAST_RETRY)
                    .mapToObj(retry -> new RetryYield(retry, counts.reached(retry), counts.rescuedBy(retry)))
                    .takeWhile(each -> each.reached() > 0)
                    .toList();
        }
    }

    /**
     * One agent's part.
     *
     * @param instance {@code (overflow)} for all those past the limit together
     * @param host empty if it is not known
     */
    public record InstanceTraffic(
            String instance,
            String host,
            TrafficTotals totals,
            List<Ending> endings,
            List<FailureCause> causes,
            @Nullable RetriedLatency latency) {
        static InstanceTraffic of(Traffic.Instance of) {
            Counts counts = of.counts();
            return new InstanceTraffic(
                    of.instance(),
                    of.host(),
                    TrafficTotals.of(counts),
                    Ending.of(counts),
                    FailureCause.of(counts),
                    RetriedLatency.of(counts));
        }
    }

    /** How many failed calls ended for a reason. {@code refusal} says that a retry was wanted and refused. */
    public record Ending(Reason reason, boolean refusal, long calls) {
        /** The most frequent first. */
        static List<Ending> of(Counts counts) {
            return Arrays.stream(Reason.values())
                    .filter(reason -> counts.ended(reason) > 0)
                    .map(reason -> new Ending(reason, reason.isRefusal(), counts.ended(reason)))
                    .sorted(Comparator.comparingLong(Ending::calls).reversed())
                    .toList();
        }
    }

    /** How many attempts failed with a status, a network error or an exception's class. */
    public record FailureCause(String cause, long attempts) {
        /** The most frequent first. */
        public static List<FailureCause> of(Counts counts) {
            return counts.causes().entrySet().stream()
                    .map(each -> new FailureCause(each.getKey(), each.getValue()))
                    .sorted(Comparator.comparingLong(FailureCause::attempts).reversed())
                    .toList();
        }
    }
}
