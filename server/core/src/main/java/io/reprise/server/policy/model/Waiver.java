package io.reprise.server.policy.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An admin's exception to a ceiling. It allows retries; the route or its template must still ask for them.
 *
 * @param operation null for the route and all its operations
 * @param retries the most it allows
 */
public record Waiver(
        String caller, String target, @Nullable String operation, int retries, String reason, Instant expires)
        implements Entry {

    public boolean covers(String calledTarget, @Nullable String calledOperation) {
        return target.equals(calledTarget) && (operation == null || operation.equals(calledOperation));
    }
}
