package io.reprise.grpc;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCallStreamObserver;
import io.reprise.decision.Reason;
import io.reprise.policy.Backoff;
import io.reprise.policy.Breaker;
import io.reprise.policy.Budget;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Deadlines, cancellation, context, and what the listener hears. */
class ClientLifeTest extends Peers {
    private static final Backoff LONG_WAIT = Backoff.fixed(Duration.ofSeconds(9));

    @Test
    void aStalledAttemptIsCutAndRetried() {
        Peer stock = new Peer((number, response) -> {});
        Channel channel = connect(stock, policy -> policy.attemptTimeout(Duration.ofMillis(50)));
        assertThat(failure(channel, READ).getStatus().getCode()).isEqualTo(Status.Code.DEADLINE_EXCEEDED);
        assertThat(events).extracting("cause").containsExactly("timeout", "timeout", "timeout");
    }

    @Test
    void noWaitBeginsThatWouldOutlastTheStubsDeadline() {
        Peer stock = new Peer(failing(Status.UNAVAILABLE));
        Channel channel = connect(stock, policy -> policy.backoff(LONG_WAIT));
        assertThatThrownBy(() -> ClientCalls.blockingUnaryCall(
                        channel, READ, CallOptions.DEFAULT.withDeadlineAfter(8, SECONDS), "sku"))
                .hasMessage("UNAVAILABLE");
        assertThat(endings()).containsExactly(Reason.OUT_OF_TIME);
        assertThat(Long.parseLong(stock.headers("reprise-timeout-ms").get(0))).isBetween(1L, 8000L);
    }

    @Test
    void aCallIsClosedOnceHoweverDeadlineTimerAndCancellationRace() {
        Peer stock = new Peer(failing(Status.UNAVAILABLE));
        Channel channel =
                connect(stock, policy -> policy.budget(new Budget(10_000, 1)).attemptTimeout(Duration.ofMillis(4)));
        Random random = new Random(1);
        List<Heard> all = Stream.generate(Heard::new).limit(300).toList();
        for (Heard heard : all) {
            CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(random.nextInt(8000), MICROSECONDS);
            ClientCall<String, String> call = heard.send(channel, options, 1);
            if (random.nextBoolean()) {
                CompletableFuture.delayedExecutor(random.nextInt(4000), MICROSECONDS, Runnable::run)
                        .execute(() -> call.cancel("raced", null));
            }
            if (random.nextBoolean()) {
                assertThatThrownBy(() -> ClientCalls.blockingUnaryCall(channel, READ, options, "sku"));
            }
        }
        until(() -> all.stream().noneMatch(heard -> heard.steps.isEmpty()));
        assertThat(all).allSatisfy(heard -> assertThat(heard.steps).hasSize(1));
    }

    @Test
    void cancellingReachesTheAttemptInFlight() throws Exception {
        CountDownLatch arrived = new CountDownLatch(1);
        CountDownLatch cancelled = new CountDownLatch(1);
        Peer stock = new Peer((number, response) -> {
            ((ServerCallStreamObserver<String>) response).setOnCancelHandler(cancelled::countDown);
            arrived.countDown();
        });
        Heard heard = new Heard();
        var call = heard.send(connect(stock, policy -> {}), CallOptions.DEFAULT, 1);
        arrived.await();
        call.cancel("No longer wanted", null);
        cancelled.await();
        until(() -> heard.steps.equals(List.of("CANCELLED")));
        assertThat(endings()).containsExactly(Reason.CANCELLED);
    }

    @Test
    void cancellingTheContextEndsABlockingCallInItsBackoff() {
        Peer stock = new Peer(failing(Status.UNAVAILABLE));
        Channel channel = connect(stock, policy -> policy.backoff(LONG_WAIT));
        Context.CancellableContext context = Context.current().withCancellation();
        var result = CompletableFuture.supplyAsync(
                () -> failure(channel, READ), context.fixedContextExecutor(task -> new Thread(task).start()));
        until(() -> !events.isEmpty());
        context.cancel(null);
        assertThat(result.join().getStatus().getCode()).isEqualTo(Status.Code.CANCELLED);
        until(() -> endings().equals(List.of(Reason.CANCELLED)));
        assertThat(stock.requests).hasSize(1);
    }

    @Test
    void everyAttemptPassesInnerInterceptorsInTheCallersContext() {
        Context.Key<String> tenant = Context.key("tenant");
        List<String> seen = new CopyOnWriteArrayList<>();
        ClientInterceptor inner = new ClientInterceptor() {
            @Override
            public <Q, R> ClientCall<Q, R> interceptCall(
                    MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
                seen.add(tenant.get());
                return next.newCall(method, options);
            }
        };
        Peer stock = new Peer(failing(Status.UNAVAILABLE));
        Channel channel = open(RepriseGrpc.configure(
                agent(policy -> {}).build(), "stock", channelTo(stock.port).intercept(inner)));
        Context.current().withValue(tenant, "a").run(() -> failure(channel, READ));
        assertThat(seen).containsExactly("a", "a", "a");
    }

    @Test
    void theMessageWaitsUntilItIsAskedFor() {
        Heard heard = new Heard();
        Peer stock = new Peer((number, response) -> answer(response, "7 left"));
        var call = heard.send(connect(stock, policy -> {}), CallOptions.DEFAULT, 0);
        until(() -> heard.steps.equals(List.of("headers")));
        call.request(1);
        until(() -> heard.steps.equals(List.of("headers", "7 left", "OK")));
    }

    @Test
    void anOpenBreakerAnswersUnavailableWithoutAnAttempt() {
        Peer stock = new Peer(failing(Status.UNAVAILABLE));
        Channel channel = connect(
                stock,
                policy -> policy.retries(0)
                        .breaker(new Breaker(0.5, 1, Duration.ofSeconds(10), Duration.ofSeconds(30), 1)));
        failure(channel, READ);
        assertThat(failure(channel, READ)).hasMessageStartingWith("UNAVAILABLE: The circuit breaker");
        assertThat(stock.requests).hasSize(1);
    }

    private static final class Heard extends ClientCall.Listener<String> {
        final List<String> steps = new CopyOnWriteArrayList<>();

        ClientCall<String, String> send(Channel channel, CallOptions options, int wanted) {
            ClientCall<String, String> call = channel.newCall(READ, options);
            call.start(this, new Metadata());
            call.request(wanted);
            call.sendMessage("sku");
            call.halfClose();
            return call;
        }

        @Override
        public void onHeaders(Metadata headers) {
            steps.add("headers");
        }

        @Override
        public void onMessage(String message) {
            steps.add(message);
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            steps.add(status.getCode().name());
        }
    }
}
