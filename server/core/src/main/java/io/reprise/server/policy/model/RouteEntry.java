package io.reprise.server.policy.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a caller writes about one target. */
public record RouteEntry(
        @JsonUnwrapped Settings settings, @Nullable Map<String, OperationEntry> operations) {
    public static final RouteEntry EMPTY = new RouteEntry(Settings.EMPTY, null);

    public RouteEntry {
        operations = Canonical.sorted(operations);
    }

    public Map<String, OperationEntry> allOperations() {
        return requireNonNullElse(operations, Map.of());
    }
}
