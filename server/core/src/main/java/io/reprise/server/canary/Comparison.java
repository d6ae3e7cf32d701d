package io.reprise.server.canary;

import static java.util.Objects.requireNonNull;

import io.reprise.server.canary.Assessment.ComparedMetric;
import io.reprise.server.canary.Assessment.ComparedRoute;
import io.reprise.server.canary.Candidate.Subject;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Compares a canary's agents with the rest on each route that it changes, period by period, so whatever hits both
 * cancels out. Safe for concurrent use.
 */
public final class Comparison {
    /** The most often that a harmless canary is found worse, over its whole life and all its routes and metrics. */
    private static final double FALSE_ALARMS = 0.01;

    /** How long a period stays open for reports on their way. */
    private static final Duration STRAGGLERS = Duration.ofSeconds(1);

    private static final int MOST_OPERATIONS = 2000;
    private static final int MOST_SEATED = 50_000;

    private final Candidate candidate;
    private final long periodMillis;
    private final List<String> editedTargets;
    private final Map<Subject, Optional<Subject>> comparedAs = new HashMap<>();
    private final Map<Subject, RouteComparison> routes = new HashMap<>();
    private final NavigableMap<Long, Map<Subject, Round>> open = new TreeMap<>();
    private final Map<String, Integer> canarySeats = new HashMap<>();
    private final Map<String, Integer> restSeats = new HashMap<>();
    private long firstOpen = Long.MIN_VALUE;

    public Comparison(Candidate candidate, Duration period) {
        this.candidate = candidate;
        periodMillis = period.toMillis();
        editedTargets = candidate.editedTargets();
    }

    /** Counts what an agent reported at a moment, unless that period has been judged already. */
    public synchronized void add(Cohort cohort, String instance, Instant at, List<Sample> samples) {
        long period = periodOf(at);
        if (period < firstOpen) {
            return;
        }
        int seat = seatOf(cohort == Cohort.CANARY ? canarySeats : restSeats, instance);
        for (Sample sample : samples) {
            subjectOf(sample)
                    .ifPresent(subject -> open.computeIfAbsent(period, first -> new HashMap<>())
                            .computeIfAbsent(subject, first -> new Round())
                            .of(cohort)
                            .add(seat, sample.counts()));
        }
    }

    /** Judges the periods that have ended. It may be asked as often as one likes. */
    public synchronized Assessment assess(Instant now) {
        firstOpen = Math.max(firstOpen, periodOf(now.minus(STRAGGLERS)));
        Map<Long, Map<Subject, Round>> ended = open.headMap(firstOpen);
        ended.values()
                .forEach(period -> period.forEach((subject, round) ->
                        routes.computeIfAbsent(subject, RouteComparison::new).add(round)));
        ended.clear();

        double odds = Math.max(1, routes.size()) * Metric.values().length / FALSE_ALARMS;
        List<ComparedRoute> compared = routes.values().stream()
                .map(route -> route.assess(odds))
                .sorted(Comparator.comparing(ComparedRoute::verdict)
                        .reversed()
                        .thenComparing(ComparedRoute::target)
                        .thenComparing(ComparedRoute::operation))
                .toList();
        if (!compared.isEmpty() && compared.get(0).verdict() != Verdict.FINE) {
            return new Assessment(compared.get(0).verdict(), grounds(compared.get(0)), compared);
        }
        List<String> called = compared.stream().map(ComparedRoute::target).toList();
        List<String> idle =
                editedTargets.stream().filter(each -> !called.contains(each)).toList();
        if (compared.isEmpty() || !idle.isEmpty()) {
            String where = idle.isEmpty() ? "under a changed policy" : "to " + idle.get(0);
            return new Assessment(Verdict.TOO_LITTLE_DATA, "No calls " + where + " have been compared yet.", compared);
        }
        return new Assessment(Verdict.FINE, "No worse than the rest in failures, attempts or latency.", compared);
    }

    private static String grounds(ComparedRoute route) {
        String where = route.target() + (route.operation().isEmpty() ? "" : ", operation " + route.operation());
        if (route.verdict() == Verdict.TOO_LITTLE_DATA) {
            return "Too few calls to " + where + " to rule out harm: " + route.canaryCalls() + " from the canary and "
                    + route.restCalls() + " from the rest.";
        }
        ComparedMetric worst = route.metrics().stream()
                .max(Comparator.comparing(ComparedMetric::verdict))
                .orElseThrow();
        return (route.verdict() == Verdict.WORSE ? "Worse" : "Possibly worse") + " than the rest on calls to " + where
                + ": " + worst.metric().contrast(requireNonNull(worst.canary()), requireNonNull(worst.rest())) + ".";
    }

    private Optional<Subject> subjectOf(Sample sample) {
        Subject reported = new Subject(sample.target(), sample.operation());
        if (comparedAs.size() >= MOST_OPERATIONS && !comparedAs.containsKey(reported)) {
            return Optional.of(new Subject(Sample.OVERFLOW, ""));
        }
        return comparedAs.computeIfAbsent(
                reported, first -> Optional.ofNullable(candidate.subjectOf(first.target(), first.operation())));
    }

    /** In turn, so that a few agents never share a seat. */
    private static int seatOf(Map<String, Integer> seats, String instance) {
        if (seats.size() >= MOST_SEATED) {
            seats.clear();
        }
        int next = seats.size() % Panel.SEATS;
        return seats.computeIfAbsent(instance, first -> next);
    }

    private long periodOf(Instant moment) {
        return Math.floorDiv(moment.toEpochMilli(), periodMillis);
    }
}
