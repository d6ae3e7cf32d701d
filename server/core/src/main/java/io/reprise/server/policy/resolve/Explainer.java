package io.reprise.server.policy.resolve;

import static java.util.Objects.requireNonNull;

import io.reprise.policy.Backoff;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Words;
import io.reprise.snapshot.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts one caller's policies into words. */
public final class Explainer {
    private final Resolver resolver;
    private final Collection<FleetPause> pauses;
    private final Instant now;

    public Explainer(Resolver resolver, Collection<FleetPause> pauses, Instant now) {
        this.resolver = resolver;
        this.pauses = pauses;
        this.now = now;
    }

    public Explanation explain(String target, @Nullable String operation) {
        return explain(target, operation, resolver.resolve(target, operation));
    }

    /** Explains {@link Resolver#inherited}. */
    public Explanation inherited(String target, @Nullable String operation, Level level) {
        return explain(target, operation, resolver.inherited(target, operation, level));
    }

    public Timeline timeline(String target, @Nullable String operation) {
        return Timeline.of(resolver.resolve(target, operation).rule().at(now));
    }

    private Explanation explain(String target, @Nullable String operation, Resolution resolution) {
        Catalog catalog = resolver.catalog();
        Ceiling ceiling = resolution.ceiling();
        Merge merge = resolution.merge();
        Policy policy = resolution.rule().at(now);
        Settings settings = Settings.of(policy);

        List<String> notes = new ArrayList<>();
        List<FleetPause> stopping = pauses.stream()
                .filter(pause -> now.isBefore(pause.until()) && pause.stops(resolver.caller(), target, ceiling.layer()))
                .toList();
        stopping.forEach(pause -> notes.add(
                "Retries are paused until " + pause.until() + " by " + pause.author() + ": " + pause.reason()));
        noteUnknownNames(target, operation, notes);
        noteRetries(resolution, policy.retries(), notes);
        noteBackoff(merge, policy.backoff(), notes);
        noteWaits(policy, notes);

        List<ResolvedValue> values = new ArrayList<>();
        for (Field<?> field : Field.ALL) {
            Object value = field.in(settings);
            if (value != null && (field != Field.ON_EXHAUSTED || ceiling.layer() == Layer.BACKGROUND)) {
                Step source = merge.source(field);
                // A breaker that is off keeps its values, for whichever level switches it on again.
                Object shown = field.path().startsWith("breaker.") ? merge.written(field) : value;
                values.add(new ResolvedValue(
                        field.path(), Words.show(shown), source.level(), source.template(), source.describe()));
            }
        }
        int retries = stopping.isEmpty() ? policy.retries() : 0;
        return new Explanation(
                resolver.caller(),
                target,
                operation,
                retries,
                retries + 1,
                ceiling.layer(),
                ceiling.cap(),
                resolution.allowed(now),
                catalog.service(target).outsideFleet(),
                catalog.brakeOf(target),
                settings,
                values,
                notes,
                stopping);
    }

    /** Any name resolves to something, so a mistyped one would otherwise pass unseen. */
    private void noteUnknownNames(String target, @Nullable String operation, List<String> notes) {
        Catalog catalog = resolver.catalog();
        String caller = resolver.caller();
        if (!caller.equals(Resolver.ANYONE) && !catalog.services().containsKey(caller)) {
            notes.add("The caller " + caller + " has no entry");
        }
        ServiceEntry entry = catalog.service(caller);
        if (!target.equals(Resolver.ANYONE)
                && !catalog.services().containsKey(target)
                && !entry.allCalls().containsKey(target)) {
            notes.add("The target " + target + " has no entry, and no route to it is written");
        }
        if (operation != null
                && !operation.equals(Operation.TRANSACTIONS)
                && !entry.routeTo(target).allOperations().containsKey(operation)) {
            notes.add("No operation " + operation + " is written, so it takes the route's settings");
        }
    }

    private void noteRetries(Resolution resolution, int retries, List<String> notes) {
        int wanted = resolution.merge().written(Field.RETRIES);
        Ceiling ceiling = resolution.ceiling();
        if (wanted <= ceiling.retries()) {
            return;
        }
        if (retries < wanted) {
            notes.add("retries is lowered from " + wanted + " ("
                    + resolution.merge().source(Field.RETRIES).describe() + ") to " + retries + " by "
                    + (retries > ceiling.retries() ? "its waiver" : ceiling.describe()));
        }
        resolution
                .waivers()
                .forEach((name, waiver) -> notes.add(
                        now.isBefore(waiver.expires())
                                ? "Waiver " + name + " allows " + Words.retries(waiver.retries()) + " despite "
                                        + ceiling.describe() + ", until " + waiver.expires() + ": " + waiver.reason()
                                : "Waiver " + name + " expired at " + waiver.expires()));
    }

    private static void noteBackoff(Merge merge, Backoff backoff, List<String> notes) {
        if (merge.scheduled()) {
            return;
        }
        if (!backoff.max().equals(merge.written(Field.MAX))) {
            notes.add("backoff.max is lifted from " + Words.show(merge.written(Field.MAX)) + " to the backoff.base of "
                    + Words.show(backoff.base()));
        }
        if (!backoff.base().equals(merge.written(Field.BASE))) {
            notes.add("backoff.base is lowered from " + Words.show(merge.written(Field.BASE))
                    + " to the backoff.max of " + Words.show(backoff.max()));
        }
    }

    private static void noteWaits(Policy policy, List<String> notes) {
        Duration total = policy.totalTimeout();
        boolean byTotal = total != null && total.compareTo(policy.retryWindow()) < 0;
        Duration limit = byTotal ? requireNonNull(total) : policy.retryWindow();
        String named = (byTotal ? "the totalTimeout of " : "the retryWindow of ") + Words.show(limit);
        int atBest = Waits.SHORTEST.retriesWithin(policy, limit);
        int atWorst = Waits.LONGEST.retriesWithin(policy, limit);
        if (atBest < policy.retries()) {
            notes.add("Retry " + (atBest + 1) + " can never start: the waits before it do not fit " + named);
        } else if (atWorst < policy.retries()) {
            notes.add("Retry " + (atWorst + 1) + " may not start: the longest waits before it do not fit " + named);
        }
    }
}
