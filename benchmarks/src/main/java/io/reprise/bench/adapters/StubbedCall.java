package io.reprise.bench.adapters;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.retry.Retry;
import io.reprise.bench.overhead.SuccessPath;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One {@link Case} in one of its three ways. */
@State(Scope.Benchmark)
public class StubbedCall {
    @Param("okhttp")
    String adapter = "";

    @Param("bare")
    String way = "";

    private Callable<?> call = () -> "";

    @Setup
    public void prepare() {
        Case chosen = Cases.named(adapter);
        call = switch (way) {
            case Adapters.REPRISE -> chosen.reprise(SuccessPath.agent());
            case Adapters.PEER ->
                chosen.resilience4j(Retry.ofDefaults("inventory"), CircuitBreaker.ofDefaults("inventory"));
            default -> chosen.bare();
        };
    }

    @Benchmark
    public Object call() throws Exception {
        return call.call();
    }
}
