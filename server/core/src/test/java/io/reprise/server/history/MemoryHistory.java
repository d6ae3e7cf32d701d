package io.reprise.server.history;

import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.SeriesId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** A history that a test fills by hand. It forgets nothing, and its totals are exact to the second. */
public final class MemoryHistory implements History {
    private final Map<SeriesId, TreeMap<Long, Counts>> series = new HashMap<>();
    private final Map<String, TreeSet<Long>> heard = new HashMap<>();

    /** Counts at one second, in which the caller is then also heard. */
    public MemoryHistory add(RouteId route, String operation, Instant at, Counts counts) {
        series.computeIfAbsent(new SeriesId(route, operation), id -> new TreeMap<>())
                .computeIfAbsent(at.getEpochSecond(), second -> new Counts())
                .add(counts);
        return heard(route.caller(), at, at.plusSeconds(1));
    }

    public MemoryHistory inbound(String service, Instant at, long requests, long proxyRetries) {
        Counts counts = new Counts().add(Counter.CALLS, requests).add(Counter.RETRIES, proxyRetries);
        return add(SeriesId.inbound(service).route(), "", at, counts);
    }

    /** An agent was in touch from {@code from} until just before {@code to}. */
    public MemoryHistory heard(String service, Instant from, Instant to) {
        for (long second = from.getEpochSecond(); second < to.getEpochSecond(); second++) {
            heardOf(service).add(second);
        }
        return this;
    }

    @Override
    public List<Step> steps(RouteId route, String operation, Resolution resolution, Instant from, Instant to) {
        var chosen = series.entrySet().stream()
                .filter(each -> each.getKey().route().equals(route))
                .filter(each -> operation == null || each.getKey().operation().equals(operation))
                .map(Map.Entry::getValue)
                .toList();
        List<Step> steps = new ArrayList<>();
        for (long at = resolution.floor(from.getEpochSecond()); at < to.getEpochSecond(); at += resolution.seconds()) {
            long end = at + resolution.seconds();
            Counts sum = new Counts();
            for (TreeMap<Long, Counts> seconds : chosen) {
                seconds.subMap(at, end).values().forEach(sum::add);
            }
            steps.add(new Step(
                    Instant.ofEpochSecond(at),
                    heardOf(route.caller()).subSet(at, end).size(),
                    sum));
        }
        return steps;
    }

    @Override
    public Totals totals(String caller, Instant from, Instant to) {
        Totals totals = new Totals();
        series.forEach((id, seconds) -> {
            if (caller == null || caller.equals(id.route().caller())) {
                seconds.subMap(from.getEpochSecond(), to.getEpochSecond())
                        .values()
                        .forEach(counts -> totals.add(id, counts));
            }
        });
        heard.forEach((service, seconds) -> {
            int count =
                    seconds.subSet(from.getEpochSecond(), to.getEpochSecond()).size();
            totals.add(SeriesId.heard(service), new Counts().add(Counter.CALLS, count));
        });
        return totals;
    }

    private NavigableSet<Long> heardOf(String service) {
        return heard.computeIfAbsent(service, name -> new TreeSet<>());
    }
}
