package io.reprise.grpc;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import io.reprise.Reprise;
import io.reprise.decision.Reason;
import io.reprise.policy.Layer;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** A caller, a service in the middle with both interceptors, and a leaf that is down. */
class ChainTest extends Peers {
    private final Peer leaf = new Peer(failing(Status.UNAVAILABLE));

    private Peer middle(Reprise reprise, BiConsumer<Channel, StreamObserver<String>> handler) {
        Channel toLeaf = connect(leaf, reprise);
        return new Peer((number, response) -> handler.accept(toLeaf, response), RepriseGrpc.server(reprise));
    }

    @Test
    void anUncaughtFailureThatUsedItsRetriesLeavesAsUnavailableAndIsNotRetriedAbove() {
        Peer middle = middle(agent(policy -> {}).build(), (toLeaf, response) -> call(toLeaf, READ));
        Channel channel = connect(middle, policy -> {});
        // With a deadline, which takes another path through the client.
        assertThatThrownBy(() -> ClientCalls.blockingUnaryCall(
                        channel, READ, CallOptions.DEFAULT.withDeadlineAfter(20, SECONDS), "sku"))
                .isInstanceOfSatisfying(StatusRuntimeException.class, failure -> {
                    assertThat(failure).hasMessage("UNAVAILABLE");
                    assertThat(Headers.get(failure.getTrailers(), "reprise-spent"))
                            .isEqualTo("1");
                    assertThat(Headers.get(failure.getTrailers(), "grpc-retry-pushback-ms"))
                            .isEqualTo("-1");
                });
        assertThat(endings()).containsExactly(Reason.RETRIES_USED_UP, Reason.SPENT_BELOW);
        assertThat(leaf.headers("reprise-timeout-ms")).hasSize(3).doesNotContainNull();
    }

    @Test
    void nothingRetriesOnBehalfOfARetryEvenOnAThreadThatHasOnlyTheGrpcContext() {
        Peer middle = middle(
                agent(policy -> {}).build(),
                (toLeaf, response) ->
                        new Thread(Context.current().wrap(() -> response.onError(failure(toLeaf, READ)))).start());
        Channel plain = open(channelTo(middle.port)
                .intercept(MetadataUtils.newAttachHeadersInterceptor(metadata("grpc-previous-rpc-attempts", "1"))));
        failure(plain, READ);
        assertThat(endings()).containsExactly(Reason.RETRY_ABOVE);
        assertThat(leaf.headers("reprise-retry")).containsExactly("1");
    }

    @Test
    void aFailureAfterAnUnsafeWriteIsSpent() {
        Peer middle =
                middle(agent(policy -> {}).build(), (toLeaf, response) -> response.onError(failure(toLeaf, WRITE)));
        failure(connect(middle, policy -> {}), READ);
        assertThat(leaf.requests).hasSize(1);
    }

    @Test
    void aRouteWithNoRetriesLeavesThemToTheCaller() {
        Peer middle = middle(agent(policy -> policy.retries(0)).build(), (toLeaf, response) -> call(toLeaf, READ));
        failure(connect(middle, policy -> {}), READ);
        assertThat(middle.requests).hasSize(3);
    }

    @Test
    void aBugStaysUnknown() {
        Peer middle = middle(agent(policy -> {}).build(), (toLeaf, response) -> {
            throw new IllegalStateException("A bug");
        });
        assertThat(failure(connect(middle, policy -> {}), READ).getStatus().getCode())
                .isEqualTo(Status.Code.UNKNOWN);
    }

    @Test
    void aGatewayStripsMarksThatItRelays() {
        Peer middle = middle(agent(policy -> {}).build(), (toLeaf, response) -> call(toLeaf, READ));
        Reprise edge = agent(policy -> {}).layer(Layer.GATEWAY).build();
        Channel toMiddle = connect(middle, edge);
        Peer gateway = new Peer((number, out) -> out.onError(failure(toMiddle, READ)), RepriseGrpc.server(edge));
        assertThat(failure(open(channelTo(gateway.port)), READ).getTrailers().keys())
                .doesNotContain("reprise-spent", "grpc-retry-pushback-ms");
    }
}
