package io.reprise.grpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.policy.Backoff;
import io.reprise.policy.Policy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Real servers and channels on loopback, for a service whose messages are text. */
@Timeout(30)
abstract class Peers {
    static final MethodDescriptor<String, String> WRITE =
            method("Reserve", MethodType.UNARY).build();
    static final MethodDescriptor<String, String> IDEMPOTENT =
            method("Set", MethodType.UNARY).setIdempotent(true).build();
    static final MethodDescriptor<String, String> READ =
            method("Get", MethodType.UNARY).setSafe(true).build();
    static final MethodDescriptor<String, String> STREAM =
            method("Watch", MethodType.SERVER_STREAMING).setSafe(true).build();

    final List<RetryEvent> events = new CopyOnWriteArrayList<>();

    private final List<Runnable> toClose = new CopyOnWriteArrayList<>();

    @AfterEach
    void close() {
        toClose.forEach(Runnable::run);
    }

    /** An agent whose calls to stock wait 1 ms between attempts. */
    RepriseBuilder agent(Consumer<Policy.Builder> change) {
        return Reprise.builder().service("orders").listener(events::add).policy("stock", policy -> {
            policy.backoff(Backoff.fixed(Duration.ofMillis(1)));
            change.accept(policy);
        });
    }

    Channel connect(Peer peer, Consumer<Policy.Builder> change) {
        return connect(peer, agent(change).build());
    }

    Channel connect(Peer peer, Reprise reprise) {
        return open(RepriseGrpc.configure(reprise, "stock", channelTo(peer.port)));
    }

    static ManagedChannelBuilder<?> channelTo(int port) {
        return ManagedChannelBuilder.forAddress("127.0.0.1", port).usePlaintext();
    }

    ManagedChannel open(ManagedChannelBuilder<?> builder) {
        ManagedChannel channel = builder.build();
        toClose.add(channel::shutdownNow);
        return channel;
    }

    static String call(Channel channel, MethodDescriptor<String, String> method) {
        return ClientCalls.blockingUnaryCall(channel, method, CallOptions.DEFAULT, "sku");
    }

    static StatusRuntimeException failure(Channel channel, MethodDescriptor<String, String> method) {
        return Assertions.catchThrowableOfType(StatusRuntimeException.class, () -> call(channel, method));
    }

    static Metadata metadata(String name, String value) {
        Metadata metadata = new Metadata();
        Headers.set(metadata, name, value);
        return metadata;
    }

    static void until(Callable<Boolean> condition) {
        Awaitility.await().pollInterval(Duration.ofMillis(5)).until(condition);
    }

    List<Reason> endings() {
        return events.stream()
                .filter(RetryEvent.Failed.class::isInstance)
                .map(event -> ((RetryEvent.Failed) event).reason())
                .toList();
    }

    static Handler failing(Status status) {
        return (number, response) -> response.onError(status.asRuntimeException());
    }

    static void answer(StreamObserver<String> response, String text) {
        response.onNext(text);
        response.onCompleted();
    }

    interface Handler {
        /** The first request is number 1. */
        void handle(int number, StreamObserver<String> response);
    }

    final class Peer {
        final List<Metadata> requests = new CopyOnWriteArrayList<>();
        final Server server;
        final int port;

        Peer(Handler handler, ServerInterceptor... interceptors) {
            ServerServiceDefinition.Builder service = ServerServiceDefinition.builder("shop.Stock");
            for (var method : List.of(WRITE, IDEMPOTENT, READ)) {
                service.addMethod(
                        method, ServerCalls.asyncUnaryCall((sku, out) -> handler.handle(requests.size(), out)));
            }
            service.addMethod(
                    STREAM, ServerCalls.asyncServerStreamingCall((sku, out) -> handler.handle(requests.size(), out)));
            ServerBuilder<?> builder =
                    NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            builder.addService(service.build()).intercept(new ServerInterceptor() {
                @Override
                public <Q, R> ServerCall.Listener<Q> interceptCall(
                        ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
                    requests.add(headers);
                    return next.startCall(call, headers);
                }
            });
            List.of(interceptors).forEach(builder::intercept);
            try {
                server = builder.build().start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            port = server.getPort();
            toClose.add(server::shutdownNow);
        }

        /** One for each request, null where it was absent. */
        List<String> headers(String name) {
            return requests.stream().map(each -> Headers.get(each, name)).toList();
        }
    }

    private static MethodDescriptor.Builder<String, String> method(String name, MethodType type) {
        MethodDescriptor.Marshaller<String> text = new MethodDescriptor.Marshaller<>() {
            @Override
            public InputStream stream(String value) {
                return new ByteArrayInputStream(value.getBytes(UTF_8));
            }

            @Override
            public String parse(InputStream stream) {
                try {
                    return new String(stream.readAllBytes(), UTF_8);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
        return MethodDescriptor.newBuilder(text, text).setType(type).setFullMethodName("shop.Stock/" + name);
    }
}
