package io.reprise.bench.adapters;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.retry.Retry;
import io.reprise.Reprise;
import java.util.concurrent.Callable;

/** One successful call to {@code inventory} through a library, over a stubbed transport, in three ways. */
interface Case {
    Callable<?> bare();

    Callable<?> reprise(Reprise reprise);

    /** Override it where Resilience4j's users would put it somewhere else than around the call. */
    default Callable<?> resilience4j(Retry retry, CircuitBreaker breaker) {
        return Retry.decorateCallable(retry, CircuitBreaker.decorateCallable(breaker, bare()));
    }
}
