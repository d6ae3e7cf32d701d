package io.reprise.demo;

import com.sun.net.httpserver.HttpExchange;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Takes each charge once, however often its key arrives. That is what lets the policy call this target keyed. */
final class Payments implements Service.Endpoint {
    private static final double LOST_REPLIES = 0.05;
    private static final int MOST_KEYS = 10_000;

    private final Set<String> charged = new LinkedHashSet<>();

    @Override
    public synchronized int statusFor(HttpExchange exchange) {
        String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
        boolean isNew = key == null || charged.add(key);
        if (charged.size() > MOST_KEYS) {
            charged.remove(charged.iterator().next());
        }
        if (ThreadLocalRandom.current().nextDouble() < LOST_REPLIES) {
            return 504;
        }
        return isNew ? 201 : 200;
    }
}
