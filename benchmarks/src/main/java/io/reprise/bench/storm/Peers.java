package io.reprise.bench.storm;

import com.twitter.finagle.service.RetryBudget;
import io.reprise.time.Timekeeper;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import software.amazon.awssdk.retries.StandardRetryStrategy;
import software.amazon.awssdk.retries.api.AcquireInitialTokenRequest;
import software.amazon.awssdk.retries.api.RecordSuccessRequest;
import software.amazon.awssdk.retries.api.RefreshRetryTokenRequest;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.retries.api.RetryToken;
import software.amazon.awssdk.retries.api.TokenAcquisitionFailedException;

/** Other libraries' throttles. Each is the library's own class, asked at the points where the library asks it. */
final class Peers {
    private Peers() {}

    /** grpc-java's retry throttling, with the 10 tokens and ratio of 0.1 that its specification gives as an example. */
    static Throttle grpc() {
        try {
            // It is package-private, and otherwise runs only inside a channel.
            Class<?> type = Class.forName("io.grpc.internal.RetriableStream$Throttle");
            Constructor<?> create = type.getDeclaredConstructor(float.class, float.class);
            Method onFailure = type.getDeclaredMethod("onQualifiedFailureThenCheckIsAboveThreshold");
            Method onSuccess = type.getDeclaredMethod("onSuccess");
            AccessibleObject.setAccessible(new AccessibleObject[] {create, onFailure, onSuccess}, true);
            Object throttle = create.newInstance(10f, 0.1f);
            Throttle.Call call = new Throttle.Call() {
                @Override
                public boolean mayRetry(boolean underCap) {
                    return isTrue(onFailure, throttle) && underCap;
                }

                @Override
                public void succeeded() {
                    isTrue(onSuccess, throttle);
                }
            };
            return () -> call;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("grpc-java's throttle has changed", e);
        }
    }

    private static boolean isTrue(Method method, Object throttle) {
        try {
            return Boolean.TRUE.equals(method.invoke(throttle));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("grpc-java's throttle has changed", e);
        }
    }

    /** The AWS SDK's standard strategy: 500 tokens, of which a retry costs 5, or 14 under its 2026 rules. */
    @SuppressWarnings("deprecation") // It is the only way to get the earlier rules, which deployed SDKs still follow.
    static Throttle aws(int retries, boolean rulesOf2026) {
        Exception unavailable = new IOException("503");
        RetryStrategy strategy = StandardRetryStrategy.builder(rulesOf2026)
                .maxAttempts(retries + 1)
                .retryOnException(failure -> true)
                .build();
        return () -> new Throttle.Call() {
            private RetryToken token = strategy.acquireInitialToken(AcquireInitialTokenRequest.create("target"))
                    .token();

            @Override
            public boolean mayRetry(boolean underCap) {
                try {
                    token = strategy.refreshRetryToken(RefreshRetryTokenRequest.builder()
                                    .token(token)
                                    .failure(unavailable)
                                    .build())
                            .token();
                    return true;
                } catch (TokenAcquisitionFailedException refused) {
                    return false;
                }
            }

            @Override
            public void succeeded() {
                strategy.recordSuccess(RecordSuccessRequest.create(token));
            }
        };
    }

    /** Finagle's default budget: 20% of calls, plus 10 retries a second, over 10 seconds. */
    static Throttle finagle(Timekeeper time) {
        RetryBudget budget =
                RetryBudget.apply(com.twitter.util.Duration.fromSeconds(10), 10, 0.2, () -> time.nanos() / 1_000_000);
        return () -> {
            budget.deposit();
            return underCap -> underCap && budget.tryWithdraw();
        };
    }
}
