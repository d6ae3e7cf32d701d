package io.reprise.bench.live;

import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Resilience4j's retry in every process, at the same caps, timeouts and mean waits as Reprise's. */
final class WithResilience4j implements Strategy {
    private final ScheduledExecutorService timers = Executors.newSingleThreadScheduledExecutor();

    @Override
    public Member join(Tier tier, HttpClient client) {
        Retry retry = Retry.of(
                tier.next(),
                RetryConfig.<HttpResponse<Void>>custom()
                        .maxAttempts(tier.retries() + 1)
                        .intervalFunction(IntervalFunction.ofExponentialRandomBackoff(50, 2, 0.99))
                        .retryOnResult(response -> response.statusCode() == 503)
                        .build());
        return new Member(
                List.of(),
                url -> retry.executeCompletionStage(
                                timers,
                                () -> client.sendAsync(
                                        HttpRequest.newBuilder(url)
                                                .timeout(tier.attemptTimeout())
                                                .build(),
                                        BodyHandlers.discarding()))
                        .toCompletableFuture());
    }

    @Override
    public void close() {
        timers.shutdownNow();
    }
}
