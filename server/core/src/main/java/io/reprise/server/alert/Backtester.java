package io.reprise.server.alert;

import io.reprise.server.alert.Backtest.Firing;
import io.reprise.server.history.History;
import io.reprise.server.history.Resolution;
import io.reprise.server.history.Step;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.Words;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Replays stored history through the code that evaluates live rules. */
public final class Backtester {
    /** Routes times steps: what can be read and replayed in a few seconds. */
    private static final long MOST_STEPS = 1_000_000;

    private static final int MOST_LISTED = 500;

    /** By the time that "the last 15 minutes" is asked for, it is a little more. */
    private static final Duration SLACK = Duration.ofSeconds(30);

    /** Read from before the period, to learn a baseline. */
    private static final int WARM_UP_STEPS = 60;

    private final History history;
    private final Rule rule;
    private final Instant from;
    private final Instant to;
    private final Resolution resolution;

    private Backtester(History history, Rule rule, Instant from, Instant to, Instant now) {
        this.history = history;
        this.rule = rule;
        this.from = from;
        this.to = to;
        resolution = Arrays.stream(Resolution.values())
                .filter(each -> !from.isBefore(now.minus(each.kept()).minus(SLACK)))
                .findFirst()
                .orElse(Resolution.HOUR);
    }

    /** The rule has its defaults filled in. It is tried whether or not it is enabled. */
    public static Backtest run(String name, AlertRule rule, History history, Instant from, Instant to, Instant now) {
        return new Backtester(history, Rule.of(name, rule), from, to, now).run();
    }

    private Backtest run() {
        if (!rule.kind().watchesTraffic()) {
            String why = "No history is kept of what " + Words.of(rule.kind()) + " watches, so it cannot be tried.";
            return new Backtest(false, from, to, resolution.seconds(), 0, 0, 0, List.of(), List.of(why));
        }
        List<Map.Entry<RouteId, Long>> inScope = history.totals(null, from, to).byRoute().entrySet().stream()
                .filter(route -> rule.scope().includes(Subject.of(route.getKey())))
                .map(route -> Map.entry(route.getKey(), hits(route.getValue())))
                .sorted(Map.Entry.<RouteId, Long>comparingByValue().reversed())
                .toList();
        long steps = Duration.between(from, to).toSeconds() / resolution.seconds() + WARM_UP_STEPS;
        List<RouteId> candidates = inScope.stream()
                .filter(route -> route.getValue() >= rule.minCount())
                .map(Map.Entry::getKey)
                .toList();
        List<Firing> firings = new ArrayList<>();
        int replayed = (int) Math.min(candidates.size(), MOST_STEPS / steps);
        candidates.subList(0, replayed).forEach(route -> firings.addAll(replay(route)));
        firings.sort(Comparator.comparing(Firing::startedAt).reversed());

        int skipped = candidates.size() - replayed;
        return new Backtest(
                true,
                from,
                to,
                resolution.seconds(),
                inScope.size(),
                inScope.size() - skipped,
                firings.size(),
                firings.stream().limit(MOST_LISTED).toList(),
                caveats(inScope.isEmpty(), skipped));
    }

    private long hits(Counts counts) {
        return rule.causes().isEmpty()
                ? Measures.hits(rule.kind(), counts)
                : Measures.sum(Measures.causes(rule.causes(), counts));
    }

    private List<Firing> replay(RouteId id) {
        Routes routes = new Routes();
        Resolution coarser = resolution == Resolution.SECOND ? Resolution.MINUTE : resolution;
        Instant warmUpEnd = Instant.ofEpochSecond(coarser.floor(from.getEpochSecond()));
        replay(id, routes, coarser, warmUpEnd.minusSeconds((long) WARM_UP_STEPS * coarser.seconds()), warmUpEnd);
        return replay(id, routes, resolution, from, to);
    }

    private List<Firing> replay(RouteId id, Routes routes, Resolution steps, Instant start, Instant end) {
        Routes.Route route = routes.get(id.caller(), id.target());
        Watch watch = new Watch(rule.inSteps(steps.seconds() * 1000L), routes);
        List<Firing> firings = new ArrayList<>();
        for (Step step : history.steps(id, null, steps, start, end)) {
            Instant stepEnd = step.at().plusSeconds(steps.seconds());
            long at = stepEnd.toEpochMilli();
            route.baseline().add(at, step.counts());
            watch.count(route, at, step.counts());
            watch.evaluate(at, change -> note(firings, id, change, step.at(), stepEnd.isAfter(end) ? end : stepEnd));
        }
        return firings;
    }

    /** An alert is drawn from the start of the step in which it fired to the end of that in which it closed. */
    private static void note(List<Firing> firings, RouteId id, Transition change, Instant stepStart, Instant stepEnd) {
        int last = firings.size() - 1;
        boolean goesOn = last >= 0 && firings.get(last).state().isOpen();
        Firing open = goesOn ? firings.remove(last) : null;
        firings.add(new Firing(
                id.caller(),
                id.target(),
                change.state(),
                open == null ? stepStart : open.startedAt(),
                change.state().isOpen() ? null : stepEnd,
                open == null ? Wording.summary(change) : open.summary(),
                open == null ? Wording.evidence(change) : open.evidence()));
    }

    private List<String> caveats(boolean noTraffic, int skipped) {
        List<String> caveats = new ArrayList<>();
        if (noTraffic) {
            caveats.add("No route that the rule covers had traffic in this period, so nothing was tried.");
        }
        if (resolution != Resolution.SECOND) {
            String step = Words.of(resolution);
            caveats.add("This period is kept by the " + step + ". Trouble that lasted less than one " + step
                    + " is averaged with the rest of it, so the live rule may fire where this does not. A window or"
                    + " pending period shorter than one " + step
                    + " cannot be applied, so the reverse can happen too.");
        }
        if (skipped > 0) {
            caveats.add(skipped + " routes were left out, those with the least of what the rule counts. Narrow the"
                    + " rule or shorten the period to try them.");
        }
        return caveats;
    }
}
