package io.reprise.policy;

import static io.reprise.policy.InvalidPolicyException.require;
import static io.reprise.policy.InvalidPolicyException.requireLimit;

import java.time.Duration;

/**
 * A circuit breaker's settings. Only failures worth retrying count against the target.
 *
 * @param failureRate the share of recent attempts that must fail to open it
 * @param minCalls the fewest recent attempts it will judge by
 * @param window how far back "recent" reaches
 * @param openFor how long it refuses calls before it lets probes through
 * @param probes how many probes it lets through; all must succeed to close it
 */
public record Breaker(double failureRate, int minCalls, Duration window, Duration openFor, int probes) {
    /** What a breaker uses once it is switched on. */
    public static final Breaker BUILT_IN = new Breaker(0.5, 20, Duration.ofSeconds(10), Duration.ofSeconds(5), 3);

    public Breaker {
        require(failureRate > 0 && failureRate <= 1, "breaker.failureRate", "must be above 0 and at most 1");
        require(minCalls >= 1 && minCalls <= 1_000_000, "breaker.minCalls", "must be between 1 and 1000000");
        requireLimit(window, "breaker.window");
        requireLimit(openFor, "breaker.openFor");
        require(probes >= 1 && probes <= 1000, "breaker.probes", "must be between 1 and 1000");
    }
}
