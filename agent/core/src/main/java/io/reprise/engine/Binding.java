package io.reprise.engine;

import io.reprise.policy.Breaker;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The rule that a lane is under, worked out once per policy change so that a call reads one field to get it. */
final class Binding {
    /** False until the route's policy is known. The rule is then a stand-in that only classifies failures. */
    final boolean known;

    final Lane lane;
    final Rule rule;
    final Policy policy;
    final boolean enforced;
    final boolean background;
    final boolean external;
    final @Nullable CircuitBreaker breaker;

    private final long attemptNanos;
    private final long totalNanos;

    Binding(Lane lane, @Nullable Route route, Layer governing, Mode defaultMode, @Nullable Binding previous) {
        this.lane = lane;
        known = route != null;
        rule = route != null ? route.ruleOf(lane.operation) : new Rule(Policy.builtIn(governing));
        policy = rule.policy();
        enforced = policy.mode() == Mode.ENFORCE && (rule.modeWritten() || defaultMode == Mode.ENFORCE);
        background = (route != null ? route.layer() : governing) == Layer.BACKGROUND;
        external = route != null && route.external();
        attemptNanos = limit(policy.attemptTimeout());
        totalNanos = limit(policy.totalTimeout());
        breaker = breaker(policy.breaker(), previous == null ? null : previous.breaker);
    }

    private long limit(@Nullable Duration timeout) {
        return timeout == null || !enforced ? Timekeeper.NEVER : timeout.toNanos();
    }

    /** An edit to anything else leaves an open breaker open. */
    private static @Nullable CircuitBreaker breaker(@Nullable Breaker settings, @Nullable CircuitBreaker previous) {
        if (settings == null) {
            return null;
        }
        return previous != null && previous.settings.equals(settings) ? previous : new CircuitBreaker(settings);
    }

    /** The policy with any waiver that has not expired. */
    Policy policyAt(Timekeeper time) {
        return rule.waived().isEmpty() ? policy : rule.at(time.now());
    }

    /** The breaker's permit for a first attempt, or its refusal. */
    int admit(long now) {
        return breaker == null || breaker.isClosed() ? CircuitBreaker.NO_PROBE : lane.meter.admit(breaker, now);
    }

    /** Whether a repeatable call's first attempt can be made before there is a {@link Call}. */
    boolean allowsShortcut() {
        return known && !background && isBreakerClosed();
    }

    boolean isBreakerClosed() {
        return breaker == null || breaker.isClosed();
    }

    /** The deadline that the policy alone gives a call. */
    long callDeadline(long callStart) {
        return after(callStart, totalNanos);
    }

    /** The deadline that the policy alone gives an attempt. */
    long attemptDeadline(long callStart, long attemptStart) {
        return Math.min(callDeadline(callStart), after(attemptStart, attemptNanos));
    }

    private static long after(long start, long limit) {
        return limit == Timekeeper.NEVER ? Timekeeper.NEVER : start + limit;
    }
}
