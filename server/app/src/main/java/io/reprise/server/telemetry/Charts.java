package io.reprise.server.telemetry;

import com.google.common.collect.Lists;
import io.reprise.server.cluster.Feed;
import io.reprise.server.history.Archive;
import io.reprise.server.history.Axis;
import io.reprise.server.history.History;
import io.reprise.server.history.Resolution;
import io.reprise.server.history.Step;
import io.reprise.server.telemetry.RouteTraffic.Ending;
import io.reprise.server.telemetry.RouteTraffic.FailureCause;
import io.reprise.server.telemetry.RouteTraffic.InstanceTraffic;
import io.reprise.server.telemetry.RouteTraffic.RetriedLatency;
import io.reprise.server.telemetry.RouteTraffic.RetryYield;
import io.reprise.server.telemetry.RouteTraffic.TrafficPoint;
import io.reprise.server.telemetry.RouteTraffic.TrafficTotals;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.SeriesId;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns counts into rates. */
@Singleton
class Charts {
    private static final int MOST_INSTANCES = 100;

    /** The overflow first, so that it is never left out. */
    private static final Comparator<Traffic.Instance> WORST_FIRST = Comparator.comparing(
                    (Traffic.Instance each) -> each.instance().equals(Sample.OVERFLOW))
            .thenComparingLong(
                    each -> each.counts().retriesWanted() + each.counts().failedCalls())
            .reversed()
            .thenComparing(Traffic.Instance::instance);

    private final Traffic traffic;
    private final History history;
    private final Archive archive;
    private final Feed feed;

    Charts(Traffic traffic, History history, Archive archive, Feed feed) {
        this.traffic = traffic;
        this.history = history;
        this.archive = archive;
        this.feed = feed;
    }

    RouteTraffic chart(RouteId route, @Nullable String operation, Instant from, Instant to, @Nullable Integer step) {
        Axis axis = Axis.of(from, to, step, feed.settled(), archive.secondsSince());
        List<Step> steps = history.steps(route, operation, axis.resolution(), axis.from(), axis.to());
        List<TrafficPoint> points = new ArrayList<>();
        Counts all = new Counts();
        for (List<Step> point :
                Lists.partition(steps, axis.step() / axis.resolution().seconds())) {
            Sum sum = Sum.of(point);
            points.add(new TrafficPoint(
                    point.get(0).at(), sum.rates(), Ending.of(sum.counts()), RetriedLatency.of(sum.counts())));
            all.add(sum.counts());
        }
        List<Traffic.Instance> instances = traffic.instances(route, operation, axis.from(), axis.to());
        return new RouteTraffic(
                axis.from(),
                axis.to(),
                axis.step(),
                operations(route, axis),
                points,
                TrafficTotals.of(all),
                Ending.of(all),
                FailureCause.of(all),
                RetriedLatency.of(all),
                RetryYield.of(all),
                instances.stream()
                        .sorted(WORST_FIRST)
                        .limit(MOST_INSTANCES)
                        .map(InstanceTraffic::of)
                        .toList(),
                Math.max(0, instances.size() - MOST_INSTANCES),
                droppedReports(route.caller(), axis));
    }

    private List<String> operations(RouteId route, Axis axis) {
        if (axis.resolution() == Resolution.SECOND) {
            return List.copyOf(traffic.operations(route));
        }
        return history.totals(route.caller(), axis.from(), axis.to()).byOperation().keySet().stream()
                .filter(series -> series.route().equals(route))
                .map(SeriesId::operation)
                .sorted()
                .toList();
    }

    private long droppedReports(String service, Axis axis) {
        SeriesId dropped = SeriesId.dropped(service);
        Resolution resolution = axis.resolution() == Resolution.HOUR ? Resolution.HOUR : Resolution.MINUTE;
        return Sum.of(history.steps(dropped.route(), dropped.operation(), resolution, axis.from(), axis.to()))
                .counts()
                .get(Counter.CALLS);
    }

    /** @param seconds how many had data */
    private record Sum(Counts counts, long seconds) {
        static Sum of(List<Step> steps) {
            Counts sum = new Counts();
            steps.forEach(step -> sum.add(step.counts()));
            return new Sum(sum, steps.stream().mapToLong(Step::secondsHeard).sum());
        }

        @Nullable
        Rates rates() {
            return seconds == 0 ? null : Rates.of(counts, (double) seconds);
        }
    }
}
