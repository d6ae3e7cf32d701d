package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.policy.Policy;
import io.reprise.server.policy.model.BackoffSettings;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Timeout;
import io.reprise.server.policy.model.Words;
import io.reprise.server.policy.resolve.Resolution;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings one rule's values into the ranges that a policy allows, and notes each that had to move. */
final class Fitting {
    private static final Duration LONGEST = Duration.ofDays(7);

    private final SourceRule rule;

    Fitting(SourceRule rule) {
        this.rule = rule;
    }

    /**
     * The rule as the fields of a section.
     *
     * @param inherited the section as it stands without the rule
     * @param stored the fields that it has now
     */
    Settings settings(Resolution inherited, Settings stored) {
        boolean keepsRetries = rule.addsToRetries && (stored.retries() != null || stored.template() != null);
        int retries = retries(inherited, requireNonNullElse(stored.retries(), 0));
        Duration written = rule.attemptLimit();
        Duration attempt = written == null ? null : limit("attemptTimeout", written);
        Duration total = rule.totalTimeout == null ? null : limit("totalTimeout", rule.totalTimeout);
        Policy before = inherited.rule().policy();
        Backoff backoff = retries == 0 ? null : backoff();
        return new Settings(
                null,
                keepsRetries ? null : Integer.valueOf(retries),
                backoff == null ? null : written(backoff, before.backoff()),
                retries == 0
                        ? null
                        : window(
                                retries,
                                requireNonNullElse(backoff, before.backoff()),
                                attempt,
                                total,
                                before.retryWindow()),
                attempt == null ? null : new Timeout(attempt),
                total == null ? null : new Timeout(total),
                retries == 0 ? null : rule.retryOn,
                rule.neverRetryOn == null ? null : Overlay.both(before.neverRetryOn(), rule.neverRetryOn),
                null,
                null,
                rule.breaker,
                null,
                null);
    }

    /** A waiver does not count, since the document must apply once it has expired. A stored count always may stay. */
    private int retries(Resolution inherited, int stored) {
        if (rule.retryOn != null && rule.retryOn.names().isEmpty()) {
            return 0;
        }
        int ceiling = inherited.ceiling().retries();
        if (rule.retries != null && rule.retries <= ceiling) {
            return rule.retries;
        }
        if (stored > ceiling && (rule.retries == null || rule.retries >= stored)) {
            rule.note("It keeps the stored " + Words.retries(stored) + ", above "
                    + inherited.ceiling().describe() + ", which hold only under a waiver.");
            return stored;
        }
        rule.note("Lowered from " + (rule.retries == null ? "unbounded retries" : Words.retries(rule.retries)) + " to "
                + ceiling + " by " + inherited.ceiling().describe() + ". More needs an admin's waiver.");
        return ceiling;
    }

    private @Nullable Backoff backoff() {
        SourceRule.Waits waits = rule.waits;
        if (waits == null || waits.multiplier() == null) {
            return null;
        }
        double multiplier = between("backoff.multiplier", waits.multiplier(), 1, 100);
        double spread = between("backoff.spread", waits.spread(), 0, 1);
        Duration base = atMost("backoff.base", waits.base(), LONGEST);
        Duration max;
        if (waits.max() != null) {
            max = atMost("backoff.max", waits.max(), LONGEST);
            base = atMost("backoff.base", base, max);
        } else {
            // A policy always has a cap; this one is the source's longest wait, and so cuts nothing.
            int growths = requireNonNullElse(rule.retries, 1) - 1;
            max = upToLongest(base.toMillis() * Math.pow(multiplier, growths) * (1 + spread));
        }
        return new Backoff(base, multiplier, max, waits.jitter(), spread, false, List.of());
    }

    private static BackoffSettings written(Backoff backoff, Backoff before) {
        return new BackoffSettings(
                backoff.base(),
                backoff.multiplier(),
                backoff.max(),
                backoff.jitter(),
                backoff.jitter() == Jitter.PROPORTIONAL ? Double.valueOf(backoff.spread()) : null,
                before.immediateFirst() ? Boolean.FALSE : null,
                null);
    }

    /** A window that lets every retry start, or null if the inherited one does. */
    private @Nullable Duration window(
            int retries, Backoff backoff, @Nullable Duration attempt, @Nullable Duration total, Duration inherited) {
        double needed = attempt == null ? 0 : (double) retries * attempt.toMillis();
        for (int retry = 1; retry <= retries; retry++) {
            needed += backoff.waitNanos(retry, backoff.max().toNanos(), () -> -1L) / 1e6;
        }
        if (total != null) {
            return total.compareTo(inherited) > 0 ? total : null;
        }
        // With no limit on attempts, they get as much time as the waits.
        if (needed * (attempt == null ? 2 : 1) < inherited.toMillis()) {
            return null;
        }
        Duration window = upToLongest(Math.ceil((needed + inherited.toMillis()) / 1000) * 1000);
        rule.note("retryWindow is raised to " + Words.show(window) + ", since " + Words.show(inherited)
                + " could cut its retries short. Someone may be waiting that long.");
        return window;
    }

    private static Duration upToLongest(double millis) {
        return Duration.ofMillis((long) Math.min(Math.ceil(millis), (double) LONGEST.toMillis()));
    }

    Duration limit(String field, Duration value) {
        return value.isZero() ? moved(field, value, Duration.ofMillis(1)) : atMost(field, value, LONGEST);
    }

    private Duration atMost(String field, Duration value, Duration most) {
        return value.compareTo(most) > 0 ? moved(field, value, most) : value;
    }

    double between(String field, double value, double least, double most) {
        return value < least || value > most ? moved(field, value, value < least ? least : most) : value;
    }

    private <T> T moved(String field, T from, T to) {
        rule.note(field + " is " + Words.show(to) + ", the nearest allowed to " + Words.show(from) + ".");
        return to;
    }
}
