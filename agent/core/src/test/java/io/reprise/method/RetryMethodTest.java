package io.reprise.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.Reprise;
import io.reprise.call.Attempt;
import io.reprise.call.RetryEvent;
import io.reprise.telemetry.Counter;
import io.reprise.time.VirtualTime;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.SocketException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryMethodTest {
    private final VirtualTime time = new VirtualTime();
    private final Reprise reprise = Reprise.builder()
            .service("orders")
            .server((String) null)
            .time(time, new SplittableRandom(1))
            .build();
    private final Stock stock = new Stock();

    public static class Stock {
        int runs;
        Exception failure = new SocketException("reset");
        CompletableFuture<String> lateAnswer = new CompletableFuture<>();

        @Retry(target = "inventory", operation = "count")
        public String plain(String sku) throws Exception {
            runs++;
            throw failure;
        }

        @Retry(target = "inventory", fallback = "cached")
        public String answered(String sku) throws Exception {
            return plain(sku);
        }

        String cached(String sku, IOException error) {
            return "any " + sku;
        }

        String cached(SocketException error) {
            return "socket " + error.getMessage();
        }

        @Retry(target = "inventory", fallback = "why")
        public String explained(String sku) throws Exception {
            return plain(sku);
        }

        static String why(String sku, RetryEvent.Failed call) {
            return sku + " " + call.reason();
        }

        @Retry(target = "inventory", fallback = "eventually")
        public CompletableFuture<String> later(String sku) {
            runs++;
            return CompletableFuture.failedFuture(failure);
        }

        CompletableFuture<String> eventually() {
            return lateAnswer;
        }

        @Retry(target = "inventory", fallback = "cachd")
        public void mistyped() {}

        @Retry(target = "inventory", fallback = "cached")
        public int otherResult(String sku) {
            return 0;
        }

        @Retry(target = "inventory", fallback = "circular")
        public void circular() {}

        @Retry(target = "inventory")
        public Flow.Publisher<String> streaming() {
            return subscriber -> {};
        }

        @Retry(target = " ")
        public void nameless() {}
    }

    private static Method method(String name) {
        return Stream.of(Stock.class.getMethods())
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private RetryMethod prepare(String name) {
        return new RetryMethod(reprise, Stock.class, method(name), method(name).getAnnotation(Retry.class), List.of());
    }

    private Object invoke(String name) {
        return prepare(name).invoke(new Invocation() {
            @Override
            public Object bean() {
                return stock;
            }

            @Override
            public Object[] arguments() {
                return new Object[] {"tea"};
            }

            @Override
            public Object proceed(Attempt attempt) throws Throwable {
                try {
                    return method(name).invoke(stock, arguments());
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            }
        });
    }

    @Test
    void retriesThenThrowsTheMethodsOwnException() {
        assertThatThrownBy(() -> invoke("plain")).isSameAs(stock.failure);
        assertThat(stock.runs).isEqualTo(3);
        assertThat(reprise.engine().drain().get(0).operation()).isEqualTo("count");
    }

    @Test
    void theFallbackWithTheClosestExceptionTypeAnswers() {
        assertThat(invoke("answered")).isEqualTo("socket reset");
        stock.failure = new IOException();
        assertThat(invoke("answered")).isEqualTo("any tea");
        stock.failure = new IllegalStateException();
        assertThatThrownBy(() -> invoke("answered")).isSameAs(stock.failure);
    }

    @Test
    void aFallbackCanAskWhyTheCallEnded() {
        assertThat(invoke("explained")).isEqualTo("tea RETRIES_USED_UP");
    }

    @ParameterizedTest
    @CsvSource({"08006, OUTCOME_UNKNOWN", "08S01, OUTCOME_UNKNOWN", "08001, RETRIES_USED_UP", ", RETRIES_USED_UP"})
    void aLostDatabaseConnectionMayHaveCommitted(String state, String reason) {
        stock.failure = new IllegalStateException(new SQLException("I/O error", state, stock.failure));
        assertThat(invoke("explained")).isEqualTo("tea " + reason);
    }

    @Test
    void aFuturesFallbackMayAnswerLater() {
        CompletableFuture<?> result = (CompletableFuture<?>) invoke("later");
        time.advance(Duration.ofSeconds(5));
        assertThat(stock.runs).isEqualTo(3);
        assertThat(result).isNotDone();
        stock.lateAnswer.complete("stale");
        assertThat(result.getNow(null)).isEqualTo("stale");
    }

    @Test
    void aFallbackThatPassesTheFailureOnIsNotCountedAsAnAnswer() {
        stock.lateAnswer = CompletableFuture.failedFuture(stock.failure);
        CompletableFuture<?> result = (CompletableFuture<?>) invoke("later");
        time.advance(Duration.ofSeconds(5));
        assertThat(result.handle((value, error) -> error).getNow(null)).isSameAs(stock.failure);
        assertThat(reprise.engine().drain().get(0).counts().get(Counter.FALLBACKS))
                .isZero();
    }

    @Test
    void cancellingTheFutureStopsTheRetries() {
        ((CompletableFuture<?>) invoke("later")).cancel(true);
        time.advance(Duration.ofSeconds(5));
        assertThat(stock.runs).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "mistyped, its class has no such method",
        "otherResult, must be another method that returns int",
        "circular, must be another method",
        "streaming, returns Publisher",
        "nameless, target name must not be empty"
    })
    void aMistakeIsReportedBeforeAnyCall(String name, String problem) {
        assertThatThrownBy(() -> prepare(name)).hasMessageContainingAll("Stock." + name, problem);
    }
}
