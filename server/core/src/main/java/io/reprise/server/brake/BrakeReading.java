package io.reprise.server.brake;

import org.jspecify.annotations.Nullable;

/**
 * The pooled attempts of a few seconds, as weighed by the brake.
 *
 * @param failureRate the share of first attempts that failed in a way worth retrying, from 0 to 1
 * @param latencyMillis the mean duration of an attempt, if any was timed
 */
public record BrakeReading(
        long firstAttempts,
        long retries,
        double failureRate,
        @Nullable Double latencyMillis) {}
