package io.reprise.bench.live;

import java.time.Duration;
import java.util.List;

/** A tier of the chain, with its layer's cap and its timeout on calls to the next. */
record Tier(String service, String next, String layer, int retries, Duration attemptTimeout) {
    static final List<Tier> CHAIN = List.of(
            new Tier("gateway", "a", "gateway", 1, Duration.ofSeconds(6)),
            new Tier("a", "b", "service", 2, Duration.ofSeconds(2)),
            new Tier("b", "leaf", "service", 2, Duration.ofMillis(500)));
}
