package io.reprise.server.policy.model;

import org.jspecify.annotations.Nullable;

/** The written fields of a {@link io.reprise.policy.Budget}. */
public record BudgetSettings(
        @Nullable Integer tokens, @Nullable Double perSuccess) {
    static final BudgetSettings EMPTY = new BudgetSettings(null, null);
}
