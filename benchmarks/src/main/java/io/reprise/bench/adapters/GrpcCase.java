package io.reprise.bench.adapters;

import static java.util.Objects.requireNonNull;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptors;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.stub.ClientCalls;
import io.reprise.Reprise;
import io.reprise.grpc.RepriseGrpc;
import java.io.InputStream;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A unary call through a blocking stub, on a channel that answers with the request. */
final class GrpcCase implements Case {
    private static final MethodDescriptor<String, String> GET = MethodDescriptor.newBuilder(new Unsent(), new Unsent())
            .setType(MethodDescriptor.MethodType.UNARY)
            .setFullMethodName("shop.Inventory/GetStock")
            .setSafe(true)
            .build();

    @Override
    public Callable<?> bare() {
        return callOn(new EchoChannel());
    }

    @Override
    public Callable<?> reprise(Reprise reprise) {
        return callOn(ClientInterceptors.intercept(new EchoChannel(), RepriseGrpc.client(reprise)));
    }

    private static Callable<?> callOn(Channel channel) {
        return () -> ClientCalls.blockingUnaryCall(channel, GET, CallOptions.DEFAULT, "sku");
    }

    private static final class EchoChannel extends Channel {
        @Override
        public <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method, CallOptions options) {
            return new ClientCall<>() {
                private @Nullable Listener<R> listener;

                @Override
                public void start(Listener<R> started, Metadata headers) {
                    listener = started;
                }

                @Override
                @SuppressWarnings("unchecked") // The one method's request and response have the same type.
                public void sendMessage(Q message) {
                    Listener<R> to = requireNonNull(listener);
                    // On the stub's executor, as a real channel answers.
                    requireNonNull(options.getExecutor()).execute(() -> {
                        to.onHeaders(new Metadata());
                        to.onMessage((R) message);
                        to.onClose(Status.OK, new Metadata());
                    });
                }

                @Override
                public void request(int messages) {}

                @Override
                public void halfClose() {}

                @Override
                public void cancel(@Nullable String message, @Nullable Throwable cause) {}
            };
        }

        @Override
        public String authority() {
            return "inventory:9000";
        }
    }

    private static final class Unsent implements MethodDescriptor.Marshaller<String> {
        @Override
        public InputStream stream(String value) {
            throw new UnsupportedOperationException("Nothing goes on a wire");
        }

        @Override
        public String parse(InputStream stream) {
            throw new UnsupportedOperationException("Nothing comes off a wire");
        }
    }
}
