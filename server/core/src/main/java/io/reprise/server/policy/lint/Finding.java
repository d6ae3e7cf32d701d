package io.reprise.server.policy.lint;

import io.reprise.server.traffic.RouteId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cause, however many routes it reaches. Caller, target and operation are each null unless all of those share it.
 *
 * @param field where the cause is written, as a dotted path in a policy file; null if it is not something written
 * @param evidence the values or counts behind it, on the first of the examples
 * @param routes how many of the routes asked about it reaches
 * @param examples the first few of them
 */
public record Finding(
        FindingCode code,
        Severity severity,
        @Nullable String caller,
        @Nullable String target,
        @Nullable String operation,
        @Nullable String field,
        String message,
        String evidence,
        String fix,
        int routes,
        List<RouteId> examples) {}
