package io.reprise.server.telemetry;

import io.prometheus.client.Collector;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.CounterMetricFamily;
import io.prometheus.client.GaugeMetricFamily;
import io.reprise.server.cluster.Leadership;
import io.reprise.server.policy.model.Words;
import io.reprise.server.telemetry.RouteTraffic.Ending;
import io.reprise.server.telemetry.RouteTraffic.RetryYield;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.server.traffic.Traffic.InstanceTotal;
import io.reprise.server.traffic.Traffic.ServiceTotal;
import io.reprise.server.traffic.Traffic.Total;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Histogram;
import io.reprise.telemetry.Latency;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Agents' counts for Prometheus, read at the scrape so that reports pay nothing for them. */
@Singleton
class RouteMetrics extends Collector implements Collector.Describable {
    /** A large fleet has 100,000 pairs of agent and route, and new ones at every deploy. */
    static final int MOST_AGENT_SERIES = 1_000;

    /** Some of {@link Latency}'s buckets, since each costs a series: those that end at 16 ms, 64 ms and so on. */
    private static final int[] BUCKETS = {16, 24, 28, 32, 36, 40, 44, 48, 56, 64, 72};

    private static final List<String> ROUTE = List.of("caller", "target", "operation");

    private final Traffic traffic;
    private final Provider<Leadership> leadership;

    RouteMetrics(Traffic traffic, Provider<Leadership> leadership) {
        this.leadership = leadership;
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

    /** Or registering would scrape, before the server has started. */
    @Override
    public List<MetricFamilySamples> describe() {
        return List.of();
    }

    @Override
    public List<MetricFamilySamples> collect() {
        if (!leadership.get().leads()) {
            // Every node counts the whole fleet, so a sum over them would count it several times.
            return List.of();
        }
        int takeovers = leadership.get().takeovers();
        return Stream.of(ofRoutes(traffic.totals()), ofAgents(), ofServices())
                .flatMap(List::stream)
                .map(family -> takeovers > 1 ? asNewSeries(family, takeovers) : family)
                .toList();
    }

    /** The counts have gone on while another node exported them, and in the old series rate() would add them again. */
    private static MetricFamilySamples asNewSeries(MetricFamilySamples family, int takeover) {
        return new MetricFamilySamples(
                family.name,
                family.type,
                family.help,
                family.samples.stream()
                        .map(sample -> new MetricFamilySamples.Sample(
                                sample.name,
                                plus(sample.labelNames, "takeover"),
                                plus(sample.labelValues, Integer.toString(takeover)),
                                sample.value))
                        .toList());
    }

    private static List<MetricFamilySamples> ofRoutes(List<Total> totals) {
        Rows<Total> rows = new Rows<>(ROUTE, totals, RouteMetrics::labels);
        return List.of(
                rows.counter("calls", "Calls that ended", value(Counter.CALLS)),
                rows.counter("attempts", "Attempts that ended", value(Counter.ATTEMPTS)),
                rows.counter("retries", "Retries made", value(Counter.RETRIES)),
                rows.counter(
                        "retries_wanted",
                        "Retries made or refused",
                        total -> total.counts().retriesWanted()),
                rows.counter("calls_rescued", "Calls that a retry made succeed", value(Counter.RESCUED)),
                rows.counter("fallbacks", "Failed calls that a fallback answered", value(Counter.FALLBACKS)),
                rows.counter("dead_letters", "Messages given up on", value(Counter.DEAD_LETTERS)),
                rows.counterBy(
                        "reason",
                        "calls_failed",
                        "Failed calls, by why they were not tried again",
                        (total, out) -> Ending.of(total.counts())
                                .forEach(ending -> out.accept(Words.of(ending.reason()), ending.calls()))),
                rows.counterBy(
                        "cause",
                        "attempts_failed",
                        "Failed attempts, by status, network error or exception",
                        (total, out) -> total.counts().causes().forEach(out::accept)),
                rows.counterBy("retry", "retry_reached", "Calls that made this retry", byRetry(RetryYield::reached)),
                rows.counterBy(
                        "retry", "retry_rescued", "Calls that this retry made succeed", byRetry(RetryYield::rescued)),
                latency(totals));
    }

    private static ToLongFunction<Total> value(Counter counter) {
        return total -> total.counts().get(counter);
    }

    private static BiConsumer<Total, ObjLongConsumer<String>> byRetry(ToLongFunction<RetryYield> value) {
        return (total, out) -> RetryYield.of(total.counts())
                .forEach(each -> out.accept(Integer.toString(each.retry()), value.applyAsLong(each)));
    }

    private static MetricFamilySamples latency(List<Total> totals) {
        String name = "reprise_retried_call_duration_seconds";
        List<String> byBound = plus(ROUTE, "le");
        List<MetricFamilySamples.Sample> samples = new ArrayList<>();
        for (Total total : totals) {
            Counts counts = total.counts();
            double all = (double) counts.within(Histogram.LATENCY, 0, Histogram.LATENCY.lastBucket());
            if (all == 0) {
                continue;
            }
            List<String> labels = labels(total);
            for (int bucket : BUCKETS) {
                samples.add(new MetricFamilySamples.Sample(
                        name + "_bucket",
                        byBound,
                        plus(labels, doubleToGoString(Latency.endMillis(bucket) / 1000)),
                        (double) counts.within(Histogram.LATENCY, 0, bucket)));
            }
            samples.add(new MetricFamilySamples.Sample(name + "_bucket", byBound, plus(labels, "+Inf"), all));
            samples.add(new MetricFamilySamples.Sample(name + "_count", ROUTE, labels, all));
            samples.add(new MetricFamilySamples.Sample(
                    name + "_sum", ROUTE, labels, counts.get(Counter.RETRIED_MILLIS) / 1000.0));
        }
        return new MetricFamilySamples(name, Type.HISTOGRAM, "Calls that were retried, with their waits", samples);
    }

    /** Those in most trouble. The label is not "instance", which Prometheus gives the scraped server. */
    private List<MetricFamilySamples> ofAgents() {
        List<InstanceTotal> all = traffic.instanceTotals();
        Rows<InstanceTotal> rows = new Rows<>(
                plus(ROUTE, "agent"),
                all.stream()
                        .sorted(Comparator.comparingLong(each -> -each.retriesWanted() - each.failed()))
                        .limit(MOST_AGENT_SERIES)
                        .toList(),
                each -> plus(labels(each.series().route(), each.series().operation()), each.instance()));
        return List.of(
                rows.counter("agent_calls", "One agent's calls", InstanceTotal::calls),
                rows.counter(
                        "agent_retries_wanted", "One agent's retries, made or refused", InstanceTotal::retriesWanted),
                rows.counter("agent_calls_failed", "One agent's failed calls", InstanceTotal::failed),
                new GaugeMetricFamily(
                        "reprise_agent_series_omitted",
                        "Pairs of agent and operation that are left out, for having the least trouble",
                        all.size() - rows.rows().size()));
    }

    private List<MetricFamilySamples> ofServices() {
        Rows<ServiceTotal> rows =
                new Rows<>(List.of("service"), traffic.serviceTotals(), each -> List.of(each.service()));
        return List.of(
                rows.counter("inbound_requests", "Requests served by an inbound filter", ServiceTotal::requests),
                rows.counter(
                        "inbound_proxy_retries",
                        "Inbound requests that were a proxy's retry",
                        ServiceTotal::proxyRetries),
                rows.counter(
                        "reports_dropped", "Agents' reports that were never counted", ServiceTotal::droppedReports));
    }

    private static List<String> labels(Total total) {
        return labels(total.route(), total.operation());
    }

    private static List<String> labels(RouteId route, String operation) {
        return List.of(route.caller(), route.target(), operation);
    }

    private static List<String> plus(List<String> labels, String last) {
        return Stream.concat(labels.stream(), Stream.of(last)).toList();
    }

    private record Rows<T>(List<String> names, List<T> rows, Function<T, List<String>> labels) {
        MetricFamilySamples counter(String name, String help, ToLongFunction<T> value) {
            CounterMetricFamily family = new CounterMetricFamily("reprise_" + name, help, names);
            rows.forEach(row -> family.addMetric(labels.apply(row), (double) value.applyAsLong(row)));
            return family;
        }

        /** With one more label, whose values each row gives. */
        MetricFamilySamples counterBy(
                String label, String name, String help, BiConsumer<T, ObjLongConsumer<String>> values) {
            CounterMetricFamily family = new CounterMetricFamily("reprise_" + name, help, plus(names, label));
            rows.forEach(row ->
                    values.accept(row, (key, value) -> family.addMetric(plus(labels.apply(row), key), (double) value)));
            return family;
        }
    }
}
