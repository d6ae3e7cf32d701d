package io.reprise.server.telemetry;

import io.reprise.server.telemetry.RouteTraffic.Ending;
import io.reprise.server.telemetry.RouteTraffic.FailureCause;
import io.reprise.server.telemetry.RouteTraffic.TrafficPoint;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Counts;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns counts into rates. The second in progress is left out, since it would always look like a dip. */
@Singleton
public class Charts {
    private static final int LIVE_SECONDS = 10;

    private final Traffic traffic;
    private final Clock clock;

    Charts(Traffic traffic, Clock clock) {
        this.traffic = traffic;
        this.clock = clock;
    }

    /** Over the last few seconds; null if no agent of the caller was in touch. */
    public @Nullable Rates live(RouteId route) {
        long from = clock.instant().getEpochSecond() - LIVE_SECONDS;
        return Sum.of(traffic.seconds(route, null, from, LIVE_SECONDS), 0, LIVE_SECONDS)
                .rates();
    }

    /** Steps begin at multiples of their length, so that a chart keeps its shape from one refresh to the next. */
    RouteTraffic chart(RouteId route, @Nullable String operation, int seconds, int step) {
        int length = seconds / step * step;
        long from = clock.instant().getEpochSecond() / step * step - length;
        @Nullable Counts[] counts = traffic.seconds(route, operation, from, length);
        List<TrafficPoint> points = new ArrayList<>();
        for (int start = 0; start < length; start += step) {
            Sum sum = Sum.of(counts, start, step);
            points.add(new TrafficPoint(Instant.ofEpochSecond(from + start), sum.rates(), Ending.of(sum.counts())));
        }
        Counts all = Sum.of(counts, 0, length).counts();
        return new RouteTraffic(
                step, List.copyOf(traffic.operations(route)), points, Ending.of(all), FailureCause.of(all));
    }

    /** @param seconds how many had data */
    private record Sum(Counts counts, int seconds) {
        static Sum of(@Nullable Counts[] all, int start, int length) {
            Counts sum = new Counts();
            int seconds = 0;
            for (int i = start; i < start + length; i++) {
                Counts second = all[i];
                if (second != null) {
                    sum.add(second);
                    seconds++;
                }
            }
            return new Sum(sum, seconds);
        }

        @Nullable
        Rates rates() {
            return seconds == 0 ? null : Rates.of(counts, seconds);
        }
    }
}
