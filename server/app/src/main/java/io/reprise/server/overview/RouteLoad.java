package io.reprise.server.overview;

import io.reprise.decision.Reason;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A route's traffic per second, over the last ten whole seconds.
 *
 * @param retriesWanted retries made plus retries refused
 * @param failed calls that failed in the end
 * @param refusedBy the reasons for which retries were refused
 */
public record RouteLoad(double calls, double attempts, double retriesWanted, double failed, List<Reason> refusedBy) {
    private static final int SECONDS = 10;
    private static final List<Reason> REFUSALS =
            Stream.of(Reason.values()).filter(Reason::isRefusal).toList();

    /** Null if no agent of the caller was in touch. */
    static @Nullable RouteLoad of(Traffic traffic, RouteId route, Instant now) {
        Counts sum = new Counts();
        int heard = traffic.forEachSecond(
                route, now.getEpochSecond() - SECONDS, SECONDS, (second, counts) -> sum.addTotals(counts));
        if (heard == 0) {
            return null;
        }
        return new RouteLoad(
                rate(sum.get(Counter.CALLS), heard),
                rate(sum.get(Counter.ATTEMPTS), heard),
                rate(sum.retriesWanted(), heard),
                rate(sum.failedCalls(), heard),
                sum.failedCalls() == 0
                        ? List.of()
                        : REFUSALS.stream()
                                .filter(reason -> sum.ended(reason) > 0)
                                .toList());
    }

    /** To three places, since the digits beyond would be most of a large map. */
    private static double rate(long count, int seconds) {
        return Math.round(1000.0 * count / seconds) / 1000.0;
    }
}
