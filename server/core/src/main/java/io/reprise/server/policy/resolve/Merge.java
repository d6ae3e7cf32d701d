package io.reprise.server.policy.resolve;

import static java.util.Objects.requireNonNull;

import io.reprise.policy.Backoff;
import io.reprise.policy.Breaker;
import io.reprise.policy.Budget;
import io.reprise.policy.Jitter;
import io.reprise.policy.Policy;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/**
 * Lays steps over one another, field by field, the later winning. Values that are each in range always merge into a
 * valid policy, so no edit of a template or a target can break a route that inherits from it.
 */
final class Merge {
    private final List<Step> steps;
    private final Predicate<Field<?>> considered;

    /** The first step must be the built-in one, which has every value. */
    Merge(List<Step> steps) {
        this(steps, field -> true);
    }

    /** Takes the fields that are not {@code considered} from the first step alone. */
    Merge(List<Step> steps, Predicate<Field<?>> considered) {
        this.steps = steps;
        this.considered = considered;
    }

    /** The step that a field's value comes from. */
    Step source(Field<?> field) {
        boolean setAside = (field == Field.JITTER || field == Field.IMMEDIATE_FIRST) && precedesSchedule(field);
        return steps.get(position(setAside ? Field.SCHEDULE : field));
    }

    /** The last value written, before any adjustment. */
    <T> T written(Field<T> field) {
        return requireNonNull(field.in(steps.get(position(field)).settings()));
    }

    private int position(Field<?> field) {
        if (!considered.test(field)) {
            return 0;
        }
        boolean perTarget = field == Field.TOKENS || field == Field.PER_SUCCESS;
        for (int i = steps.size() - 1; i > 0; i--) {
            Step step = steps.get(i);
            if (field.in(step.settings()) != null && !(perTarget && step.level() == Level.OPERATION)) {
                return i;
            }
        }
        return 0;
    }

    /** Whether a schedule is in force: one was written, and no base or multiplier after it. */
    boolean scheduled() {
        int schedule = position(Field.SCHEDULE);
        return schedule > 0 && schedule >= Math.max(position(Field.BASE), position(Field.MULTIPLIER));
    }

    /** A schedule means those very waits, so what it inherits does not bend them. */
    private boolean precedesSchedule(Field<?> field) {
        return scheduled() && position(field) < position(Field.SCHEDULE);
    }

    Policy policy() {
        return new Policy(
                written(Field.RETRIES),
                backoff(),
                written(Field.RETRY_WINDOW),
                written(Field.ATTEMPT_TIMEOUT).limit(),
                written(Field.TOTAL_TIMEOUT).limit(),
                written(Field.RETRY_ON),
                written(Field.NEVER_RETRY_ON),
                written(Field.IDEMPOTENCY),
                new Budget(written(Field.TOKENS), written(Field.PER_SUCCESS)),
                written(Field.BREAKER) ? breaker() : null,
                written(Field.MODE),
                written(Field.ON_EXHAUSTED));
    }

    private Backoff backoff() {
        Duration base = written(Field.BASE);
        Duration max = written(Field.MAX);
        if (base.compareTo(max) > 0) {
            // Whichever was written later is the one that was meant.
            base = position(Field.BASE) >= position(Field.MAX) ? base : max;
            max = base;
        }
        return new Backoff(
                base,
                written(Field.MULTIPLIER),
                max,
                precedesSchedule(Field.JITTER) ? Jitter.NONE : written(Field.JITTER),
                written(Field.SPREAD),
                !precedesSchedule(Field.IMMEDIATE_FIRST) && written(Field.IMMEDIATE_FIRST),
                scheduled() ? written(Field.SCHEDULE) : List.of());
    }

    /** The breaker's values, whether or not it is on. */
    Breaker breaker() {
        return new Breaker(
                written(Field.FAILURE_RATE),
                written(Field.MIN_CALLS),
                written(Field.WINDOW),
                written(Field.OPEN_FOR),
                written(Field.PROBES));
    }
}
