package io.reprise.server.policy.model;

import io.reprise.policy.Conditions;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Mode;
import io.reprise.policy.OnExhausted;
import io.reprise.policy.Policy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The policy fields written at one level. On its own, as an entry, it is a template. */
public record Settings(
        @Nullable String template,
        @Nullable Integer retries,
        @Nullable BackoffSettings backoff,
        @Nullable Duration retryWindow,
        @Nullable Timeout attemptTimeout,
        @Nullable Timeout totalTimeout,
        @Nullable Conditions retryOn,
        @Nullable Conditions neverRetryOn,
        @Nullable Idempotency idempotency,
        @Nullable BudgetSettings budget,
        @Nullable BreakerSettings breaker,
        @Nullable Mode mode,
        @Nullable OnExhausted onExhausted)
        implements Entry {
    public static final Settings EMPTY = ofTemplate(null);

    public Settings {
        backoff = Canonical.unless(BackoffSettings.EMPTY, backoff);
        budget = Canonical.unless(BudgetSettings.EMPTY, budget);
        breaker = Canonical.unless(BreakerSettings.EMPTY, breaker);
    }

    /** Settings that name a template and nothing else. */
    static Settings ofTemplate(@Nullable String template) {
        return new Settings(template, null, null, null, null, null, null, null, null, null, null, null, null);
    }

    /** What a route's transactions take from the levels that apply to its statements. */
    public Settings budgetAndMode() {
        return new Settings(null, null, null, null, null, null, null, null, null, budget, null, mode, null);
    }

    /** A policy with every field written out. */
    public static Settings of(Policy policy) {
        return new Settings(
                null,
                policy.retries(),
                BackoffSettings.of(policy.backoff()),
                policy.retryWindow(),
                new Timeout(policy.attemptTimeout()),
                new Timeout(policy.totalTimeout()),
                policy.retryOn(),
                policy.neverRetryOn(),
                policy.idempotency(),
                new BudgetSettings(policy.budget().tokens(), policy.budget().perSuccess()),
                BreakerSettings.of(policy.breaker()),
                policy.mode(),
                policy.onExhausted());
    }
}
