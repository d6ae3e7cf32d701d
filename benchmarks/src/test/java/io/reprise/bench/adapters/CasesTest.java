package io.reprise.bench.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.retry.Retry;
import io.reprise.Reprise;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CasesTest {
    @ParameterizedTest
    @MethodSource("io.reprise.bench.adapters.Cases#names")
    void eachCaseReallyGoesThroughTheLibraryThatItNames(String name) throws Exception {
        Reprise reprise =
                Reprise.builder().service("orders").server((String) null).build();
        CircuitBreaker breaker = CircuitBreaker.ofDefaults("inventory");
        Case each = Cases.named(name);

        each.bare().call();
        each.reprise(reprise).call();
        each.resilience4j(Retry.ofDefaults("inventory"), breaker).call();

        assertThat(reprise.engine().drain()).isNotEmpty();
        assertThat(breaker.getMetrics().getNumberOfSuccessfulCalls()).isOne();
    }
}
