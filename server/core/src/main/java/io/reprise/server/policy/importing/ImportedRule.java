package io.reprise.server.policy.importing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rule of the source. Its waits and timeouts are the source's own, with that system's defaults filled in.
 *
 * @param name not always unique
 * @param source the name by which a map gives it another target
 * @param targets the routes it was written to; none if it became the service's defaults or was not carried over
 * @param sourceRetries the most retries that the source makes; null if only time bounds them
 * @param retries what the document gives it; null if it was not carried over
 * @param timeLimiterMs of the Resilience4j time limiter with the same name; a retry there has no timeout of its own
 * @param notes what will behave differently, or was not carried over
 */
public record ImportedRule(
        String name,
        String source,
        List<String> targets,
        @Nullable Integer sourceRetries,
        @Nullable Integer retries,
        @Nullable Long baseDelayMs,
        @Nullable Double multiplier,
        @Nullable Long maxDelayMs,
        @Nullable Long attemptTimeoutMs,
        @Nullable Long totalTimeoutMs,
        @Nullable Long timeLimiterMs,
        List<String> notes) {}
