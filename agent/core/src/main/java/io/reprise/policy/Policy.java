package io.reprise.policy;

import static io.reprise.policy.InvalidPolicyException.require;
import static io.reprise.policy.InvalidPolicyException.requireLimit;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fully resolved settings for a route or operation.
 *
 * @param retries attempts after the first: 2 retries are 3 attempts
 * @param retryWindow no retry starts later than this after the call began; it never cuts an attempt short
 * @param attemptTimeout a hard limit on each attempt, or null
 * @param totalTimeout a hard limit on the whole call, or null
 * @param neverRetryOn wins over {@code retryOn}
 * @param breaker null when it is off
 * @param onExhausted applies to consumed messages only
 */
public record Policy(
        int retries,
        Backoff backoff,
        Duration retryWindow,
        @Nullable Duration attemptTimeout,
        @Nullable Duration totalTimeout,
        Conditions retryOn,
        Conditions neverRetryOn,
        Idempotency idempotency,
        Budget budget,
        @Nullable Breaker breaker,
        Mode mode,
        OnExhausted onExhausted) {

    /** No cap or waiver goes higher. */
    public static final int MOST_RETRIES = 100;

    public Policy {
        require(retries >= 0 && retries <= MOST_RETRIES, "retries", "must be between 0 and " + MOST_RETRIES);
        requireLimit(retryWindow, "retryWindow");
        if (attemptTimeout != null) {
            requireLimit(attemptTimeout, "attemptTimeout");
        }
        if (totalTimeout != null) {
            requireLimit(totalTimeout, "totalTimeout");
        }
    }

    /** The policy of a route governed by this layer when nobody has set anything. */
    public static Policy builtIn(Layer layer) {
        Builder policy = new Builder().retries(layer.builtInRetries());
        if (layer == Layer.BACKGROUND) {
            policy.retryWindow(Duration.ofMinutes(5))
                    .backoff(Backoff.exponential(Duration.ofSeconds(5), Duration.ofMinutes(1))
                            .withJitter(Jitter.PROPORTIONAL));
        }
        return policy.build();
    }

    /** The built-in policy for repeating a whole transaction, under the layer that caps its caller. */
    public static Policy forTransactions(Layer caller) {
        return new Builder()
                .retries(caller.builtInRetries())
                .retryWindow(Duration.ofSeconds(5))
                .backoff(Backoff.exponential(Duration.ofMillis(50), Backoff.BUILT_IN.max()))
                .build();
    }

    public Builder toBuilder() {
        Builder copy = new Builder();
        copy.retries = retries;
        copy.backoff = backoff;
        copy.retryWindow = retryWindow;
        copy.attemptTimeout = attemptTimeout;
        copy.totalTimeout = totalTimeout;
        copy.retryOn = retryOn;
        copy.neverRetryOn = neverRetryOn;
        copy.idempotency = idempotency;
        copy.budget = budget;
        copy.breaker = breaker;
        copy.mode = mode;
        copy.onExhausted = onExhausted;
        return copy;
    }

    /** Changes some of a policy's settings. */
    public static final class Builder {
        private int retries;
        private Backoff backoff = Backoff.BUILT_IN;
        private Duration retryWindow = Duration.ofSeconds(10);
        private @Nullable Duration attemptTimeout;
        private @Nullable Duration totalTimeout;
        private Conditions retryOn = Conditions.TRANSIENT;
        private Conditions neverRetryOn = Conditions.NONE;
        private Idempotency idempotency = Idempotency.AUTO;
        private Budget budget = Budget.BUILT_IN;
        private @Nullable Breaker breaker;
        private Mode mode = Mode.ENFORCE;
        private OnExhausted onExhausted = OnExhausted.DEAD_LETTER;

        private Builder() {}

        public Builder retries(int value) {
            retries = value;
            return this;
        }

        public Builder backoff(Backoff value) {
            backoff = value;
            return this;
        }

        public Builder retryWindow(Duration value) {
            retryWindow = value;
            return this;
        }

        public Builder attemptTimeout(@Nullable Duration value) {
            attemptTimeout = value;
            return this;
        }

        public Builder totalTimeout(@Nullable Duration value) {
            totalTimeout = value;
            return this;
        }

        /** Replaces the list; see {@link Conditions} for what it may hold. */
        public Builder retryOn(String... conditions) {
            retryOn = Conditions.parse("retryOn", List.of(conditions));
            return this;
        }

        /** Replaces the list; see {@link Conditions} for what it may hold. */
        public Builder neverRetryOn(String... conditions) {
            neverRetryOn = Conditions.parse("neverRetryOn", List.of(conditions));
            return this;
        }

        public Builder idempotency(Idempotency value) {
            idempotency = value;
            return this;
        }

        public Builder budget(Budget value) {
            budget = value;
            return this;
        }

        public Builder breaker(@Nullable Breaker value) {
            breaker = value;
            return this;
        }

        public Builder mode(Mode value) {
            mode = value;
            return this;
        }

        public Builder onExhausted(OnExhausted value) {
            onExhausted = value;
            return this;
        }

        public Policy build() {
            return new Policy(
                    retries,
                    backoff,
                    retryWindow,
                    attemptTimeout,
                    totalTimeout,
                    retryOn,
                    neverRetryOn,
                    idempotency,
                    budget,
                    breaker,
                    mode,
                    onExhausted);
        }
    }
}
