package io.reprise.snapshot;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An operator's timed stop of one service's retries.
 *
 * @param target null for every target
 * @param namesRoute whether the operator named both caller and target; only such a pause stops background work
 */
public record Pause(@Nullable String target, boolean namesRoute, Instant until) {}
