package io.reprise.snapshot;

import org.jspecify.annotations.Nullable;

/** A part of a route with a policy of its own, chosen by name in code or by {@code match}. */
public record Operation(String name, @Nullable Match match, Rule rule) {
    /** The operation that carries a database route's {@code transactions:} slot, and counts its transactions. */
    public static final String TRANSACTIONS = "(transactions)";
}
