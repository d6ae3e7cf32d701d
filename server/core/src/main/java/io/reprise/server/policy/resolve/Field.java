package io.reprise.server.policy.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Conditions;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Jitter;
import io.reprise.policy.Mode;
import io.reprise.policy.OnExhausted;
import io.reprise.server.policy.model.BackoffSettings;
import io.reprise.server.policy.model.BreakerSettings;
import io.reprise.server.policy.model.BudgetSettings;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Timeout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One value of a policy. Each is inherited on its own. */
final class Field<T> {
    private static final List<Field<?>> EVERY = new ArrayList<>();

    static final Field<Integer> RETRIES = new Field<>("retries", Settings::retries);
    static final Field<Duration> BASE = backoff("base", BackoffSettings::base);
    static final Field<Double> MULTIPLIER = backoff("multiplier", BackoffSettings::multiplier);
    static final Field<Duration> MAX = backoff("max", BackoffSettings::max);
    static final Field<List<Duration>> SCHEDULE = backoff("schedule", BackoffSettings::schedule);
    static final Field<Jitter> JITTER = backoff("jitter", BackoffSettings::jitter);
    static final Field<Double> SPREAD = backoff("spread", BackoffSettings::spread);
    static final Field<Boolean> IMMEDIATE_FIRST = backoff("immediateFirst", BackoffSettings::immediateFirst);
    static final Field<Duration> RETRY_WINDOW = new Field<>("retryWindow", Settings::retryWindow);
    static final Field<Timeout> ATTEMPT_TIMEOUT = new Field<>("attemptTimeout", Settings::attemptTimeout);
    static final Field<Timeout> TOTAL_TIMEOUT = new Field<>("totalTimeout", Settings::totalTimeout);
    static final Field<Conditions> RETRY_ON = new Field<>("retryOn", Settings::retryOn);
    static final Field<Conditions> NEVER_RETRY_ON = new Field<>("neverRetryOn", Settings::neverRetryOn);
    static final Field<Idempotency> IDEMPOTENCY = new Field<>("idempotency", Settings::idempotency);
    static final Field<Integer> TOKENS = within("budget.tokens", Settings::budget, BudgetSettings::tokens);
    static final Field<Double> PER_SUCCESS = within("budget.perSuccess", Settings::budget, BudgetSettings::perSuccess);
    static final Field<Boolean> BREAKER = breaker("enabled", written -> requireNonNullElse(written.enabled(), true));
    static final Field<Double> FAILURE_RATE = breaker("failureRate", BreakerSettings::failureRate);
    static final Field<Integer> MIN_CALLS = breaker("minCalls", BreakerSettings::minCalls);
    static final Field<Duration> WINDOW = breaker("window", BreakerSettings::window);
    static final Field<Duration> OPEN_FOR = breaker("openFor", BreakerSettings::openFor);
    static final Field<Integer> PROBES = breaker("probes", BreakerSettings::probes);
    static final Field<Mode> MODE = new Field<>("mode", Settings::mode);
    static final Field<OnExhausted> ON_EXHAUSTED = new Field<>("onExhausted", Settings::onExhausted);

    static final List<Field<?>> ALL = List.copyOf(EVERY);

    private static final Map<String, Field<?>> BY_PATH =
            ALL.stream().collect(Collectors.toUnmodifiableMap(Field::path, field -> field));

    private final String path;
    private final Getter<Settings, T> getter;

    private Field(String path, Getter<Settings, T> getter) {
        this.path = path;
        this.getter = getter;
        EVERY.add(this);
    }

    private static <T> Field<T> backoff(String name, Getter<BackoffSettings, T> getter) {
        return within("backoff." + name, Settings::backoff, getter);
    }

    private static <T> Field<T> breaker(String name, Getter<BreakerSettings, T> getter) {
        return within("breaker." + name, Settings::breaker, getter);
    }

    private static <G, T> Field<T> within(String path, Getter<Settings, G> group, Getter<G, T> getter) {
        return new Field<>(path, settings -> {
            G written = group.get(settings);
            return written == null ? null : getter.get(written);
        });
    }

    static Field<?> at(String path) {
        return requireNonNull(BY_PATH.get(path), path);
    }

    String path() {
        return path;
    }

    /** The value written in some settings, or null. */
    @Nullable
    T in(Settings settings) {
        return getter.get(settings);
    }

    private interface Getter<S, T> {
        @Nullable
        T get(S from);
    }
}
