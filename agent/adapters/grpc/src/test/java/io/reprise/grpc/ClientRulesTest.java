package io.reprise.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import io.reprise.Reprise;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClientRulesTest extends Peers {
    @Test
    void aReadIsRetriedAndEachRetrySaysSo() {
        Peer stock = new Peer((number, response) -> {
            if (number < 3) {
                response.onNext("dropped with its attempt");
                response.onError(Status.UNAVAILABLE.asException());
            } else {
                answer(response, "7 left");
            }
        });
        assertThat(call(connect(stock, policy -> {}), READ)).isEqualTo("7 left");
        assertThat(stock.headers("grpc-previous-rpc-attempts")).containsExactly(null, "1", "2");
        assertThat(stock.headers("reprise-retry")).containsExactly(null, "1", "1");
    }

    @Test
    void theCallerGetsTheLastStatusAndItsTrailers() {
        Peer stock = new Peer((number, response) -> response.onError(
                Status.UNAVAILABLE.withDescription("try " + number).asException(metadata("shard", "" + number))));
        StatusRuntimeException last = failure(connect(stock, policy -> {}), READ);
        assertThat(last).hasMessage("UNAVAILABLE: try 3");
        assertThat(Headers.get(last.getTrailers(), "shard")).isEqualTo("3");
    }

    @Test
    void otherCodesAreRetriedOnlyIfListed() {
        Peer stock = new Peer(failing(Status.RESOURCE_EXHAUSTED));
        failure(connect(stock, policy -> {}), READ);
        assertThat(stock.requests).hasSize(1);
        failure(connect(stock, policy -> policy.retryOn("RESOURCE_EXHAUSTED")), READ);
        assertThat(stock.requests).hasSize(1 + 3);
    }

    @Test
    void theDescriptorDecidesWhatIsRepeatedAndAGatewayTrustsOnlyReads() {
        Peer stock = new Peer(failing(Status.UNAVAILABLE));
        Channel service = connect(stock, policy -> {});
        Channel gateway =
                connect(stock, agent(policy -> {}).layer(Layer.GATEWAY).build());
        failure(service, WRITE);
        failure(service, IDEMPOTENT);
        failure(gateway, IDEMPOTENT);
        failure(gateway, READ);
        assertThat(endings())
                .containsExactly(
                        Reason.OUTCOME_UNKNOWN, Reason.RETRIES_USED_UP, Reason.OUTCOME_UNKNOWN, Reason.RETRIES_USED_UP);
        assertThat(stock.requests).hasSize(1 + 3 + 1 + 2);
    }

    @Test
    void aWriteThatNeverLeftIsRetried() throws Exception {
        Peer gone = new Peer(failing(Status.INTERNAL));
        gone.server.shutdownNow().awaitTermination();
        assertThat(failure(connect(gone, policy -> {}), WRITE).getStatus().getCode())
                .isEqualTo(Status.Code.UNAVAILABLE);
        assertThat(endings()).containsExactly(Reason.RETRIES_USED_UP);
    }

    @Test
    void aWriteWhoseConnectionBreaksIsNot() {
        Peer[] stock = new Peer[1];
        stock[0] = new Peer((number, response) -> stock[0].server.shutdownNow());
        failure(connect(stock[0], policy -> policy.retryOn("transient", "CANCELLED")), WRITE);
        assertThat(endings()).containsExactly(Reason.OUTCOME_UNKNOWN);
    }

    @Test
    void aKeyedCallKeepsOneKeyAndWaitsOutItsOwnFirstAttempt() {
        Peer stock = new Peer((number, response) ->
                response.onError((number == 1 ? Status.UNAVAILABLE : Status.ABORTED).asException()));
        Channel keyed = connect(stock, policy -> policy.idempotency(Idempotency.KEYED));
        failure(keyed, WRITE);
        assertThat(stock.headers("idempotency-key"))
                .hasSize(3)
                .doesNotContainNull()
                .containsOnly(stock.headers("idempotency-key").get(0));

        stock.requests.clear();
        failure(with(keyed, "idempotency-key", "order-7"), WRITE);
        assertThat(stock.headers("idempotency-key")).containsExactly("order-7", "order-7", "order-7");
    }

    @Test
    void pushbackSetsTheWaitOrStopsTheRetries() {
        for (String pushback : List.of("-1", "soon", "3600000", "40")) {
            Peer stock = new Peer((number, response) ->
                    response.onError(Status.UNAVAILABLE.asException(metadata("grpc-retry-pushback-ms", pushback))));
            failure(connect(stock, policy -> policy.retries(1)), READ);
        }
        assertThat(endings())
                .containsExactly(Reason.SPENT_BELOW, Reason.SPENT_BELOW, Reason.OUT_OF_TIME, Reason.RETRIES_USED_UP);
        assertThat(((RetryEvent.Retrying) events.get(3)).delay()).isGreaterThanOrEqualTo(Duration.ofMillis(40));
    }

    @Test
    void theChannelsOwnRetriesAreSwitchedOffOrElseCounted() {
        Peer stock = new Peer(failing(Status.UNAVAILABLE));
        failure(
                open(RepriseGrpc.configure(agent(policy -> policy.retries(1)).build(), "stock", retrying(stock))),
                READ);
        assertThat(stock.requests).hasSize(2);

        stock.requests.clear();
        failure(
                open(retrying(stock)
                        .intercept(RepriseGrpc.client(agent(policy -> {}).build(), "stock"))),
                READ);
        assertThat(stock.requests).hasSize(3);
    }

    private static ManagedChannelBuilder<?> retrying(Peer peer) {
        Map<String, ?> policy = Map.of(
                "maxAttempts",
                3.0,
                "initialBackoff",
                "0.001s",
                "maxBackoff",
                "0.001s",
                "backoffMultiplier",
                1.0,
                "retryableStatusCodes",
                List.of("UNAVAILABLE"));
        Map<String, ?> method = Map.of("name", List.of(Map.of("service", "shop.Stock")), "retryPolicy", policy);
        return channelTo(peer.port).enableRetry().defaultServiceConfig(Map.of("methodConfig", List.of(method)));
    }

    @Test
    void theHostNamesTheTargetUnlessCodeDoes() {
        Peer stock = new Peer(failing(Status.NOT_FOUND));
        Reprise reprise = agent(policy -> {}).build();
        failure(open(RepriseGrpc.configure(reprise, channelTo(stock.port).overrideAuthority("stock:9000"))), READ);
        assertThat(events).extracting("target").containsExactly("stock");
    }

    @Test
    void copiedMarksAreDroppedExceptWhenObserving() {
        Peer stock = new Peer(failing(Status.UNAVAILABLE));
        failure(with(connect(stock, policy -> policy.retries(0)), "reprise-retry", "1"), READ);
        failure(with(connect(stock, policy -> policy.mode(Mode.OBSERVE)), "reprise-retry", "1"), READ);
        assertThat(stock.headers("reprise-retry")).containsExactly(null, "1");
    }

    @Test
    void streamsPassThroughUntouched() {
        Peer stock = new Peer((number, response) -> {
            response.onNext("first");
            response.onError(Status.UNAVAILABLE.asException());
        });
        var stream = ClientCalls.blockingServerStreamingCall(
                connect(stock, policy -> {}), STREAM, CallOptions.DEFAULT, "sku");
        assertThat(stream.next()).isEqualTo("first");
        assertThatThrownBy(stream::next).hasMessage("UNAVAILABLE");
        assertThat(stock.requests).hasSize(1);
        assertThat(events).isEmpty();
    }

    private static Channel with(Channel channel, String header, String value) {
        return ClientInterceptors.intercept(
                channel, MetadataUtils.newAttachHeadersInterceptor(metadata(header, value)));
    }
}
