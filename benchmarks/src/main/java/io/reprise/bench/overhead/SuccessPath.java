package io.reprise.bench.overhead;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedSupplier;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.retry.Retry;
import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.Retrier;
import io.reprise.call.Work;
import io.reprise.engine.Link;
import io.reprise.policy.Breaker;
import io.reprise.policy.Policy;
import io.reprise.telemetry.Sample;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.springframework.retry.RetryCallback;
import org.springframework.retry.support.RetryTemplate;

/**
 * One call that succeeds, through each library. Whatever a library lets its user build ahead of the call is built
 * ahead, and threads share it, as they would share a client.
 */
@State(Scope.Benchmark)
public class SuccessPath {
    @SuppressWarnings("FieldCanBeFinal") // A constant would be folded away.
    private String answer = "in stock";

    private final Retrier retrier = agent().target("inventory");
    private final Work<String, RuntimeException> work = () -> answer;

    private final Supplier<String> resilience4j = Retry.decorateSupplier(
            Retry.ofDefaults("inventory"),
            CircuitBreaker.decorateSupplier(CircuitBreaker.ofDefaults("inventory"), () -> answer));

    private final FailsafeExecutor<String> failsafe =
            Failsafe.with(RetryPolicy.<String>ofDefaults()).compose(dev.failsafe.CircuitBreaker.<String>ofDefaults());
    private final CheckedSupplier<String> failsafeWork = () -> answer;

    private final RetryTemplate spring = RetryTemplate.defaultInstance();
    private final RetryCallback<String, RuntimeException> springWork = context -> answer;

    /** Budget and breaker on, and telemetry collected every second as it is for a server. */
    public static Reprise agent() {
        return agent(List.of("inventory"), policy -> policy.breaker(Breaker.BUILT_IN));
    }

    static Reprise agent(List<String> targets, Consumer<Policy.Builder> policy) {
        RepriseBuilder builder = Reprise.builder().service("orders").server((String) null);
        targets.forEach(target -> builder.policy(target, policy));
        Reprise reprise = builder.build();
        reprise.engine().attach(new Link() {
            @Override
            public void targetsChanged() {}

            @Override
            public void report(List<Sample> samples, long earlyNanos) {}

            @Override
            public void close() {}
        });
        return reprise;
    }

    @Benchmark
    public String bare() {
        return work.run();
    }

    @Benchmark
    public String reprise() {
        return retrier.call(work);
    }

    @Benchmark
    public String resilience4j() {
        return resilience4j.get();
    }

    @Benchmark
    public String failsafe() {
        return failsafe.get(failsafeWork);
    }

    @Benchmark
    public String springRetry() {
        return spring.execute(springWork);
    }
}
