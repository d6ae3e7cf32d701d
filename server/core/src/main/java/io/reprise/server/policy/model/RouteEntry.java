package io.reprise.server.policy.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.reprise.snapshot.Operation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a caller writes about one target. */
public record RouteEntry(
        @JsonUnwrapped Settings settings,
        @Nullable Map<String, OperationEntry> operations,
        @Nullable Settings transactions) {
    public static final RouteEntry EMPTY = new RouteEntry(Settings.EMPTY, null, null);

    public RouteEntry {
        operations = Canonical.sorted(operations);
        transactions = Canonical.unless(Settings.EMPTY, transactions);
    }

    /** What is written for an operation, or for the {@code transactions:} slot by its reserved name. */
    public @Nullable Settings settingsOf(String operation) {
        if (operation.equals(Operation.TRANSACTIONS)) {
            return transactions;
        }
        OperationEntry written = allOperations().get(operation);
        return written == null ? null : written.settings();
    }

    public Map<String, OperationEntry> allOperations() {
        return requireNonNullElse(operations, Map.of());
    }
}
