package io.reprise.server.policy.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.common.CompositeCustomizer;
import io.github.resilience4j.common.circuitbreaker.configuration.CommonCircuitBreakerConfigurationProperties;
import io.github.resilience4j.common.retry.configuration.CommonRetryConfigurationProperties;
import io.github.resilience4j.common.timelimiter.configuration.CommonTimeLimiterConfigurationProperties;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.reprise.policy.Breaker;
import io.reprise.policy.Policy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.core.io.ByteArrayResource;

/** Gives the same random files to the importer and, through Spring Boot's binder, to Resilience4j. */
class RealResilience4jTest {
    private static final List<String> RETRY_KEYS = List.of(
            "maxAttempts=1|2|4|7",
            "wait-duration=40|2s|PT0.3S",
            "enableExponentialBackoff=true|true|false",
            "exponential-backoff-multiplier=2|3.5",
            "exponentialMaxWaitDuration=2500|9s",
            "enableRandomizedWait=true|false",
            "randomizedWaitFactor=0.1|0.8");

    private static final List<String> BREAKER_KEYS = List.of(
            "failureRateThreshold=12.5|70",
            "slidingWindowSize=7|300",
            "minimumNumberOfCalls=5|150",
            "slidingWindowType=time_based|COUNT_BASED",
            "permittedNumberOfCallsInHalfOpenState=2|4",
            "waitDurationInOpenState=1500|2m");

    private final Random random = new Random(6);

    private String file(String module, List<String> keys) {
        String prefix = "resilience4j." + module + ".";
        StringBuilder file = new StringBuilder(prefix + "instances.stock.eventConsumerBufferSize=5\n");
        String base = null;
        for (String entry : List.of("configs.default", "configs.base", "configs.shared", "instances.stock")) {
            if (entry.startsWith("configs") && random.nextInt(3) == 0) {
                continue;
            }
            file.append(prefix + entry + ".eventConsumerBufferSize=5\n");
            if (base != null && random.nextInt(3) > 0) {
                file.append(prefix + entry + ".baseConfig=" + base + "\n");
            }
            for (String key : keys) {
                String[] parts = key.split("[=|]", -1);
                if (random.nextBoolean()) {
                    file.append(
                            prefix + entry + "." + parts[0] + "=" + parts[1 + random.nextInt(parts.length - 1)] + "\n");
                }
            }
            base = entry.substring(entry.indexOf('.') + 1);
        }
        return file.toString();
    }

    private static <T> T bind(String file, String module, Class<T> type) throws IOException {
        var sources = new PropertiesPropertySourceLoader().load("file", new ByteArrayResource(file.getBytes(UTF_8)));
        return new Binder(ConfigurationPropertySources.from(sources))
                .bind("resilience4j." + module, type)
                .get();
    }

    @Test
    void resilience4jMakesTheAttemptsAndWaitsThatTheImportReports() throws IOException {
        int uncertain = 0;
        for (int i = 0; i < 300; i++) {
            String file = file("retry", RETRY_KEYS);
            var properties = bind(file, "retry", CommonRetryConfigurationProperties.class);
            // The starter builds the shared configs before the instances, and that fills in inherited keys.
            properties
                    .getConfigs()
                    .forEach((name, each) ->
                            properties.createRetryConfig(each, new CompositeCustomizer<>(List.of()), name));
            RetryConfig config = properties.createRetryConfig("stock", new CompositeCustomizer<>(List.of()));
            Retry.AsyncContext<Object> call = Retry.of("stock", config).asyncContext();
            List<Long> waits = Stream.generate(() -> call.onError(new IOException()))
                    .takeWhile(wait -> wait >= 0)
                    .toList();

            Imports result = new Imports();
            result.fleet.apply("layers: {service: {cap: 10}}");
            Policy policy = result.read(ImportFormat.RESILIENCE4J, file).policy("stock");
            assertThat(result.rule("stock").sourceRetries())
                    .as(file)
                    .isEqualTo(waits.size())
                    .isEqualTo(policy.retries());
            if (result.notesOf("stock").contains("Its waits may differ")) {
                uncertain++;
                continue;
            }
            for (int retry = 1; retry <= waits.size(); retry++) {
                double least = policy.backoff().waitNanos(retry, 0, () -> 0L) / 1e6;
                double most = policy.backoff().waitNanos(retry, 0, () -> -1L) / 1e6;
                // Resilience4j rounds down to a millisecond at every step.
                assertThat((double) waits.get(retry - 1)).as(file).isBetween(least * 0.99 - 1, most + 1);
            }
        }
        assertThat(uncertain).isLessThan(30);
    }

    @Test
    void breakersAndTimeLimitersHaveResilience4jsValues() throws IOException {
        for (int i = 0; i < 150; i++) {
            String file = file("circuitbreaker", BREAKER_KEYS) + file("timelimiter", List.of("timeoutDuration=250|3s"));
            var breakers = bind(file, "circuitbreaker", CommonCircuitBreakerConfigurationProperties.class);
            CircuitBreakerConfig real = breakers.createCircuitBreakerConfig(
                    "stock", breakers.getInstances().get("stock"), new CompositeCustomizer<>(List.of()));
            var limiters = bind(file, "timelimiter", CommonTimeLimiterConfigurationProperties.class);

            Policy policy = Imports.of(ImportFormat.RESILIENCE4J, file).policy("stock");
            boolean timed = real.getSlidingWindowType() == CircuitBreakerConfig.SlidingWindowType.TIME_BASED;
            assertThat(policy.breaker().failureRate() * 100)
                    .as(file)
                    .isCloseTo(real.getFailureRateThreshold(), within(1e-6));
            assertThat(policy.breaker())
                    .as(file)
                    .extracting(Breaker::minCalls, Breaker::window, Breaker::openFor, Breaker::probes)
                    .containsExactly(
                            Math.min(
                                    real.getMinimumNumberOfCalls(),
                                    timed ? Integer.MAX_VALUE : real.getSlidingWindowSize()),
                            timed ? Duration.ofSeconds(real.getSlidingWindowSize()) : Breaker.BUILT_IN.window(),
                            Duration.ofMillis(
                                    real.getWaitIntervalFunctionInOpenState().apply(1)),
                            real.getPermittedNumberOfCallsInHalfOpenState());
            assertThat(policy.attemptTimeout())
                    .as(file)
                    .isEqualTo(limiters.createTimeLimiterConfig("stock").getTimeoutDuration());
        }
    }
}
