package io.reprise.server.policy.importing;

import io.reprise.policy.Conditions;
import io.reprise.policy.InvalidPolicyException;
import io.reprise.server.policy.file.tree.UnreadableException;
import io.reprise.server.policy.model.BreakerSettings;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Timeout;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays imported fields over those of the same section. */
final class Overlay {
    private static final Map<String, Function<Settings, @Nullable Object>> IMPORTED =
            new TreeMap<>(Map.<String, Function<Settings, @Nullable Object>>of(
                    "retries", Settings::retries,
                    "backoff", Settings::backoff,
                    "retryWindow", Settings::retryWindow,
                    "attemptTimeout", Settings::attemptTimeout,
                    "totalTimeout", Settings::totalTimeout,
                    "retryOn", Settings::retryOn,
                    "breaker", Settings::breaker));

    private Overlay() {}

    /** What was never to be retried stays so. */
    static Settings of(Settings under, Settings over) {
        return new Settings(
                under.template(),
                either(over.retries(), under.retries()),
                either(over.backoff(), under.backoff()),
                either(over.retryWindow(), under.retryWindow()),
                either(over.attemptTimeout(), under.attemptTimeout()),
                either(over.totalTimeout(), under.totalTimeout()),
                either(over.retryOn(), under.retryOn()),
                both(under.neverRetryOn(), over.neverRetryOn()),
                under.idempotency(),
                under.budget(),
                either(over.breaker(), under.breaker()),
                under.mode(),
                under.onExhausted());
    }

    /** What keeps an operation from inheriting an imported route's limits: in every source, rules stand alone. */
    static Settings undoing(Settings route) {
        return new Settings(
                null,
                null,
                null,
                null,
                route.attemptTimeout() == null ? null : Timeout.NONE,
                route.totalTimeout() == null ? null : Timeout.NONE,
                route.retryOn() == null ? null : Conditions.TRANSIENT,
                null,
                null,
                null,
                route.breaker() == null ? null : BreakerSettings.switched(false),
                null,
                null);
    }

    /** The fields that both write, with different values. */
    static List<String> changed(Settings under, Settings over) {
        return IMPORTED.entrySet().stream()
                .filter(field -> {
                    Object before = field.getValue().apply(under);
                    Object after = field.getValue().apply(over);
                    return before != null && after != null && !before.equals(after);
                })
                .map(Map.Entry::getKey)
                .toList();
    }

    private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
        return first != null ? first : second;
    }

    static @Nullable Conditions both(@Nullable Conditions one, @Nullable Conditions other) {
        if (one == null || other == null) {
            return either(one, other);
        }
        try {
            return Conditions.parse(
                    "neverRetryOn",
                    Stream.concat(one.names().stream(), other.names().stream())
                            .distinct()
                            .toList());
        } catch (InvalidPolicyException e) {
            throw new UnreadableException("neverRetryOn", null, "with those already stored, it " + e.problem());
        }
    }
}
