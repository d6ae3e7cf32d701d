package io.reprise.server.telemetry;

import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;

/**
 * A route's traffic, per second.
 *
 * @param retriesWanted retries made plus retries refused
 * @param rescued calls that a retry made succeed
 * @param failed calls that failed in the end
 */
public record Rates(
        double calls, double attempts, double retries, double retriesWanted, double rescued, double failed) {

    static Rates of(Counts counts, double seconds) {
        return new Rates(
                counts.get(Counter.CALLS) / seconds,
                counts.get(Counter.ATTEMPTS) / seconds,
                counts.get(Counter.RETRIES) / seconds,
                counts.retriesWanted() / seconds,
                counts.get(Counter.RESCUED) / seconds,
                counts.failedCalls() / seconds);
    }
}
