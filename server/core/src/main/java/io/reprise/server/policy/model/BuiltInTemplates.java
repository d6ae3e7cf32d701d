package io.reprise.server.policy.model;

import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The templates every installation has. Each sets the whole backoff, so it means the same wherever it is named. */
public final class BuiltInTemplates {
    public static final Map<String, Settings> ALL = all();

    private BuiltInTemplates() {}

    private static Map<String, Settings> all() {
        Duration usualMax = Backoff.BUILT_IN.max();
        Duration brief = Duration.ofMillis(100);
        Backoff atOnce = new Backoff(brief, 1, usualMax, Jitter.NONE, Backoff.BUILT_IN.spread(), true, List.of());
        Policy transaction = Policy.forTransactions(Layer.SERVICE);
        Policy background = Policy.builtIn(Layer.BACKGROUND);
        return Collections.unmodifiableMap(new TreeMap<>(Map.of(
                "read", template(1, atOnce, Duration.ofSeconds(1), null),
                "write", template(2, from(200, usualMax), Duration.ofSeconds(2), null),
                "rpc", template(2, from(500, usualMax), Duration.ofSeconds(5), BreakerSettings.switched(true)),
                "transaction", template(transaction.retries(), transaction.backoff(), transaction.retryWindow(), null),
                "payment", template(3, from(1000, Duration.ofSeconds(10)), Duration.ofSeconds(30), null),
                "message", template(background.retries(), background.backoff(), background.retryWindow(), null))));
    }

    private static Backoff from(long baseMillis, Duration max) {
        return Backoff.exponential(Duration.ofMillis(baseMillis), max);
    }

    private static Settings template(int retries, Backoff backoff, Duration window, @Nullable BreakerSettings breaker) {
        return new Settings(
                null,
                retries,
                BackoffSettings.of(backoff),
                window,
                null,
                null,
                null,
                null,
                null,
                null,
                breaker,
                null,
                null);
    }
}
