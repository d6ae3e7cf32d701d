package io.reprise.engine;

import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts the requests that this process serves under the chain's marks. */
final class InboundMeter {
    private final LongAdder requests = new LongAdder();
    private final LongAdder proxyRetries = new LongAdder();

    void add(boolean proxyRetry) {
        requests.increment();
        if (proxyRetry) {
            proxyRetries.increment();
        }
    }

    /** What was counted since the last time, or null if nothing was. */
    synchronized @Nullable Sample drain() {
        // Retries first, so that none is reported ahead of its request.
        long retried = take(proxyRetries);
        long served = take(requests);
        return served == 0 && retried == 0
                ? null
                : new Sample(
                        Sample.INBOUND,
                        "",
                        new Counts().add(Counter.CALLS, served).add(Counter.RETRIES, retried));
    }

    private static long take(LongAdder adder) {
        long sum = adder.sum();
        adder.add(-sum);
        return sum;
    }
}
