package io.reprise.server.policy.model;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The written fields of an alert rule; {@link InForce} explains them. */
public record AlertRule(
        @Nullable Boolean enabled,
        @Nullable List<String> receivers,
        @Nullable Double threshold,
        @Nullable Integer minRetries,
        @Nullable Duration window,
        @Nullable Duration pendingFor,
        @Nullable Duration resolveAfter)
        implements Entry {
    public static final String RETRY_SPIKE = "retry-spike";
    public static final AlertRule EMPTY = new AlertRule(null, null, null, null, null, null, null);

    public AlertRule {
        receivers = receivers == null || receivers.isEmpty()
                ? null
                : receivers.stream().distinct().sorted().toList();
    }

    public InForce inForce() {
        return new InForce(
                requireNonNullElse(enabled, true),
                requireNonNullElse(receivers, List.of()),
                requireNonNullElse(threshold, 0.25),
                requireNonNullElse(minRetries, 25),
                requireNonNullElse(window, Duration.ofSeconds(3)),
                requireNonNullElse(pendingFor, Duration.ZERO),
                requireNonNullElse(resolveAfter, Duration.ofSeconds(7)));
    }

    /**
     * A rule with its built-in values filled in.
     *
     * @param threshold the retries wanted per call at which a route is spiking
     * @param minRetries the fewest retries wanted within the window that count as a spike
     * @param window how far back it looks
     * @param pendingFor how long a spike must last before the alert fires
     * @param resolveAfter how long the route must be calm before the alert resolves
     */
    public record InForce(
            boolean enabled,
            List<String> receivers,
            double threshold,
            int minRetries,
            Duration window,
            Duration pendingFor,
            Duration resolveAfter) {

        /** The rule with every field written out. */
        public AlertRule written() {
            return new AlertRule(enabled, receivers, threshold, minRetries, window, pendingFor, resolveAfter);
        }
    }
}
