package io.reprise.server.telemetry;

import io.prometheus.client.Collector;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.CounterMetricFamily;
import io.reprise.server.policy.model.Words;
import io.reprise.server.traffic.Traffic;
import io.reprise.server.traffic.Traffic.Total;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.ToLongFunction;

/** Each route's counters for Prometheus, read at the scrape so that reports pay nothing for them. */
@Singleton
class RouteMetrics extends Collector {
    private final Traffic traffic;

    RouteMetrics(Traffic traffic) {
        this.traffic = traffic;
    }

    /** Takes the place of Quarkus's own registry, of which each injection would get another. */
    @Produces
    @Singleton
    CollectorRegistry registry() {
        CollectorRegistry registry = new CollectorRegistry(true);
        registry.register(this);
        return registry;
    }

    @Override
    public List<MetricFamilySamples> collect() {
        List<Total> totals = traffic.totals();
        return List.of(
                counter(totals, "calls", "Calls that ended", counts -> counts.get(Counter.CALLS)),
                counter(totals, "attempts", "Attempts that ended", counts -> counts.get(Counter.ATTEMPTS)),
                counter(totals, "retries", "Retries made", counts -> counts.get(Counter.RETRIES)),
                counter(totals, "retries_wanted", "Retries made or refused", Counts::retriesWanted),
                counter(
                        totals,
                        "calls_rescued",
                        "Calls that a retry made succeed",
                        counts -> counts.get(Counter.RESCUED)),
                counter(
                        totals,
                        "fallbacks",
                        "Failed calls that a fallback answered",
                        counts -> counts.get(Counter.FALLBACKS)),
                failedCalls(totals));
    }

    private static MetricFamilySamples counter(
            List<Total> totals, String name, String help, ToLongFunction<Counts> value) {
        CounterMetricFamily family =
                new CounterMetricFamily("reprise_" + name, help, List.of("caller", "target", "operation"));
        for (Total total : totals) {
            family.addMetric(List.of(total.route().caller(), total.route().target(), total.operation()), (double)
                    value.applyAsLong(total.counts()));
        }
        return family;
    }

    private static MetricFamilySamples failedCalls(List<Total> totals) {
        CounterMetricFamily family = new CounterMetricFamily(
                "reprise_calls_failed",
                "Failed calls, by why they were not tried again",
                List.of("caller", "target", "operation", "reason"));
        for (Total total : totals) {
            for (RouteTraffic.Ending ending : RouteTraffic.Ending.of(total.counts())) {
                family.addMetric(
                        List.of(
                                total.route().caller(),
                                total.route().target(),
                                total.operation(),
                                Words.of(ending.reason())),
                        (double) ending.calls());
            }
        }
        return family;
    }
}
