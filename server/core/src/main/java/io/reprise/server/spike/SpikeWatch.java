package io.reprise.server.spike;

import static io.reprise.telemetry.Counter.CALLS;

import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Counts;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides which routes are spiking. Not safe for concurrent use.
 *
 * <p>A share measured on a few calls is mostly chance, so a quiet route's window is stretched until it holds as many
 * calls as make {@code minRetries} at the threshold. Every route is then judged on enough calls: a busy one within
 * seconds, a quiet one later, and neither falsely. An alert resolves at half the threshold, so it does not flap.
 */
public final class SpikeWatch {
    static final Duration LONGEST_STRETCH = Duration.ofMinutes(5);
    static final Duration NO_DATA_AFTER = Duration.ofSeconds(30);
    static final Duration EXPIRES_AFTER = Duration.ofHours(1);

    private final Traffic traffic;
    private final InstantSource clock;
    private final Map<RouteId, OpenAlert> open = new HashMap<>();
    private final Map<RouteId, Instant> pendingSince = new HashMap<>();

    /** So that a stretched window does not find the same spike again. */
    private final Map<RouteId, Instant> closedAt = new HashMap<>();

    /** @param stillOpen the alerts that were open when the server last stopped */
    public SpikeWatch(Traffic traffic, InstantSource clock, Map<RouteId, AlertState> stillOpen) {
        this.traffic = traffic;
        this.clock = clock;
        stillOpen.forEach((route, state) -> open.put(route, new OpenAlert(state, clock.instant())));
    }

    /** Returns what has changed since the last time. */
    public List<SpikeChange> evaluate(AlertRule.InForce rule) {
        Instant now = clock.instant();
        List<SpikeChange> changes = new ArrayList<>();
        closedAt.values().removeIf(at -> hasPassed(LONGEST_STRETCH, at, now));

        Set<RouteId> suspects = traffic.takeRetrying();
        suspects.addAll(pendingSince.keySet());
        suspects.removeAll(open.keySet());
        suspects.forEach(route -> begin(route, rule, now).ifPresent(changes::add));
        open.forEach((route, alert) -> follow(route, alert, rule, now).ifPresent(changes::add));

        for (SpikeChange change : changes) {
            if (change.state().isOpen()) {
                open.computeIfAbsent(change.route(), route -> new OpenAlert(change.state(), now)).state =
                        change.state();
            } else {
                open.remove(change.route());
                closedAt.put(change.route(), now);
            }
        }
        return changes;
    }

    private Optional<SpikeChange> begin(RouteId route, AlertRule.InForce rule, Instant now) {
        Instant earliest =
                closedAt.getOrDefault(route, now.minus(Collections.max(List.of(LONGEST_STRETCH, rule.window()))));
        long enoughCalls = (long) Math.ceil(rule.minRetries() / rule.threshold());
        Counts counts = traffic.latest(route, rule.window(), enoughCalls, earliest);
        if (!rule.enabled() || counts.retriesWanted() < rule.minRetries() || !reaches(counts, rule.threshold())) {
            pendingSince.remove(route);
            return Optional.empty();
        }
        if (!hasPassed(rule.pendingFor(), pendingSince.computeIfAbsent(route, first -> now), now)) {
            return Optional.empty();
        }
        pendingSince.remove(route);
        return Optional.of(new SpikeChange(route, AlertState.FIRING, now, counts));
    }

    private Optional<SpikeChange> follow(RouteId route, OpenAlert alert, AlertRule.InForce rule, Instant now) {
        Instant earliest = now.minus(Collections.max(List.of(LONGEST_STRETCH, rule.resolveAfter())));
        Counts counts = traffic.latest(route, rule.resolveAfter(), rule.minRetries(), earliest);
        boolean hasData = traffic.latest(route, Duration.ZERO, 1, now.minus(NO_DATA_AFTER))
                        .get(CALLS)
                > 0;
        if (hasData) {
            alert.hadDataAt = now;
        }
        boolean seenEnough = hasPassed(rule.resolveAfter(), alert.watchedSince, now)
                && (counts.get(CALLS) >= rule.minRetries() || hasPassed(LONGEST_STRETCH, alert.watchedSince, now));

        AlertState state;
        if (!rule.enabled()) {
            state = AlertState.DISABLED;
        } else if (hasData) {
            state = seenEnough && !reaches(counts, rule.threshold() / 2) ? AlertState.RESOLVED : AlertState.FIRING;
        } else if (hasPassed(EXPIRES_AFTER, alert.hadDataAt, now)) {
            state = AlertState.EXPIRED;
        } else {
            // After a restart, agents need a while to come back.
            state = hasPassed(NO_DATA_AFTER, alert.watchedSince, now) ? AlertState.NO_DATA : alert.state;
        }
        return state == alert.state ? Optional.empty() : Optional.of(new SpikeChange(route, state, now, counts));
    }

    private static boolean reaches(Counts counts, double retriesPerCall) {
        return (double) counts.retriesWanted() >= retriesPerCall * (double) counts.get(CALLS);
    }

    private static boolean hasPassed(Duration time, Instant since, Instant now) {
        return !now.isBefore(since.plus(time));
    }

    private static final class OpenAlert {
        final Instant watchedSince;
        AlertState state;
        Instant hadDataAt;

        OpenAlert(AlertState state, Instant now) {
            this.state = state;
            watchedSince = now;
            hadDataAt = now;
        }
    }
}
