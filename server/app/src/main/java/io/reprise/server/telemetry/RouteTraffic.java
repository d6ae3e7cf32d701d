package io.reprise.server.telemetry;

import io.reprise.decision.Reason;
import io.reprise.telemetry.Counts;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A route's recent traffic, for a chart.
 *
 * @param operations those with recent traffic; the empty name stands for calls that name none
 * @param points oldest first
 * @param endings over all the points
 * @param causes over all the points
 */
public record RouteTraffic(
        int stepSeconds,
        List<String> operations,
        List<TrafficPoint> points,
        List<Ending> endings,
        List<FailureCause> causes) {

    /** One step. Its rates are null where no agent of the caller was in touch, which is not the same as no calls. */
    public record TrafficPoint(Instant at, @Nullable Rates rates, List<Ending> endings) {}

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
