package io.reprise.bench.overhead;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import io.reprise.Reprise;
import io.reprise.Retrier;
import io.reprise.call.AttemptWork;
import io.reprise.call.Work;
import io.reprise.policy.Backoff;
import io.reprise.policy.Breaker;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The paths beside a plain success. Each has a retry and a breaker on both sides, built ahead where they can be. */
public final class OtherPaths {
    private static final String ANSWER = "in stock";

    private OtherPaths() {}

    /** A future, which is answered before the work returns it or just after the library has returned its own. */
    @State(Scope.Thread)
    public static class Async {
        @Param("false")
        public boolean late;

        private CompletableFuture<String> answer = new CompletableFuture<>();
        private final Retrier retrier = SuccessPath.agent().target("inventory");
        private final Work<CompletionStage<String>, RuntimeException> work = () -> answer;
        private final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
        private final Supplier<CompletionStage<String>> decorated = Retry.decorateCompletionStage(
                Retry.ofDefaults("inventory"),
                scheduler,
                CircuitBreaker.decorateCompletionStage(CircuitBreaker.ofDefaults("inventory"), () -> answer));

        @Benchmark
        public String reprise() {
            ask();
            return answered(retrier.callAsync(work));
        }

        @Benchmark
        public String resilience4j() {
            ask();
            return answered(decorated.get().toCompletableFuture());
        }

        private void ask() {
            answer = late ? new CompletableFuture<>() : CompletableFuture.completedFuture(ANSWER);
        }

        private String answered(CompletableFuture<String> call) {
            if (late) {
                answer.complete(ANSWER);
            }
            return call.join();
        }
    }

    /** A write that succeeds. Resilience4j has no notion of one, so its side is a plain call. */
    @State(Scope.Thread)
    public static class Write {
        private final SuccessPath plain = new SuccessPath();
        private final Retrier retrier = SuccessPath.agent().target("inventory");
        private final AttemptWork<String, RuntimeException> work = attempt -> attempt.idempotencyKey();

        @Benchmark
        public String reprise() {
            return retrier.write("order-1", work);
        }

        @Benchmark
        public String resilience4j() {
            return plain.resilience4j();
        }
    }

    /** With no wait and one exception made ahead, which would hide the rest. Both breakers open at 90% failures. */
    @State(Scope.Thread)
    public static class FailOnce {
        private final ConnectException refused = new ConnectException("Connection refused");
        private final Retrier retrier = SuccessPath.agent(
                        List.of("inventory"),
                        policy -> policy.backoff(Backoff.fixed(Duration.ZERO))
                                .breaker(new Breaker(0.9, 20, Duration.ofSeconds(10), Duration.ofSeconds(5), 3)))
                .target("inventory");
        private final Work<String, ConnectException> work = this::flaky;
        private final Callable<String> decorated = Retry.decorateCallable(
                Retry.of(
                        "inventory",
                        RetryConfig.custom().waitDuration(Duration.ZERO).build()),
                CircuitBreaker.decorateCallable(
                        CircuitBreaker.of(
                                "inventory",
                                CircuitBreakerConfig.custom()
                                        .failureRateThreshold(90)
                                        .build()),
                        this::flaky));
        private boolean failed;

        private String flaky() throws ConnectException {
            failed = !failed;
            if (failed) {
                throw refused;
            }
            return ANSWER;
        }

        @Benchmark
        public String reprise() throws ConnectException {
            return retrier.call(work);
        }

        @Benchmark
        public String resilience4j() throws Exception {
            return decorated.call();
        }
    }

    /** Finds each of many targets by name in turn, and calls it. */
    @State(Scope.Thread)
    public static class Lookup {
        @Param("1000")
        public int targets;

        private final RetryRegistry retries = RetryRegistry.ofDefaults();
        private final CircuitBreakerRegistry breakers = CircuitBreakerRegistry.ofDefaults();
        private Reprise agent = SuccessPath.agent(List.of(), policy -> {});
        private List<String> names = List.of();
        private int turn;

        @Setup
        public void name() {
            names = IntStream.range(0, targets).mapToObj(i -> "service-" + i).toList();
            agent.close();
            agent = SuccessPath.agent(names, policy -> policy.breaker(Breaker.BUILT_IN));
        }

        private String next() {
            turn = turn + 1 == targets ? 0 : turn + 1;
            return names.get(turn);
        }

        @Benchmark
        public String reprise() {
            return agent.target(next()).call(() -> ANSWER);
        }

        @Benchmark
        public String resilience4j() {
            String name = next();
            return retries.retry(name)
                    .executeSupplier(breakers.circuitBreaker(name).decorateSupplier(() -> ANSWER));
        }
    }
}
