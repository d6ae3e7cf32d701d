package io.reprise.grpc;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.reprise.Reprise;
import io.reprise.chain.Chain;
import io.reprise.chain.Inbound;
import io.reprise.chain.Marks;

/** Handles each unary call on behalf of its caller's marks, and marks a failure that must not be retried. */
final class InboundInterceptor implements ServerInterceptor {
    /** Lets the marks follow a gRPC context to other threads. */
    static final Context.Key<Inbound> INBOUND = Context.key("reprise-inbound");

    private final Reprise reprise;

    InboundInterceptor(Reprise reprise) {
        this.reprise = reprise;
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        if (call.getMethodDescriptor().getType() != MethodDescriptor.MethodType.UNARY) {
            return next.startCall(call, headers);
        }
        Inbound inbound = reprise.inbound(name -> Headers.get(headers, name));
        MarkedCall<Q, R> marked = new MarkedCall<>(call, inbound);
        try (Chain.Entered entered = inbound.enter()) {
            Context context = Context.current().withValue(INBOUND, inbound);
            return new ChainedListener<>(Contexts.interceptCall(context, marked, headers, next), marked);
        } catch (RuntimeException uncaught) {
            marked.closeIfRetryable(uncaught);
            throw uncaught;
        }
    }

    private static final class MarkedCall<Q, R> extends SimpleForwardingServerCall<Q, R> {
        final Inbound inbound;
        private volatile boolean closed;

        MarkedCall(ServerCall<Q, R> call, Inbound inbound) {
            super(call);
            this.inbound = inbound;
        }

        @Override
        public void close(Status status, Metadata trailers) {
            closed = true;
            Metadata marked = status.isOk() ? trailers : mark(trailers);
            Throwable cause = status.getCause();
            boolean retryable = status.getCode() == Status.Code.UNKNOWN && cause != null && inbound.isRetryable(cause);
            inbound.end();
            super.close(retryable ? Status.UNAVAILABLE.withCause(cause) : status, marked);
        }

        /** On a copy, as applications keep exceptions and their trailers in constants. */
        private Metadata mark(Metadata trailers) {
            Metadata marked = Headers.copy(trailers);
            if (inbound.isSpent()) {
                Headers.set(marked, Marks.SPENT, Marks.SET);
                Headers.set(marked, Headers.PUSHBACK, "-1");
            } else if (inbound.isGateway() && Headers.get(marked, Marks.SPENT) != null) {
                Headers.remove(marked, Marks.SPENT);
                Headers.remove(marked, Headers.PUSHBACK);
            }
            return marked;
        }

        /** gRPC would answer UNKNOWN. Any other exception is left to it, or to an interceptor that maps exceptions. */
        void closeIfRetryable(RuntimeException uncaught) {
            if (!closed && inbound.isRetryable(uncaught)) {
                close(Status.UNAVAILABLE.withCause(uncaught), new Metadata());
            }
        }
    }

    /** A cancelled call is not ended: work that carries on for it stays bound by its marks and deadline. */
    private static final class ChainedListener<Q> extends ServerCall.Listener<Q> {
        private final ServerCall.Listener<Q> handler;
        private final MarkedCall<Q, ?> call;

        ChainedListener(ServerCall.Listener<Q> handler, MarkedCall<Q, ?> call) {
            this.handler = handler;
            this.call = call;
        }

        @Override
        public void onMessage(Q message) {
            inChain(() -> handler.onMessage(message));
        }

        @Override
        public void onHalfClose() {
            inChain(handler::onHalfClose);
        }

        @Override
        public void onReady() {
            inChain(handler::onReady);
        }

        @Override
        public void onCancel() {
            handler.onCancel();
        }

        @Override
        public void onComplete() {
            handler.onComplete();
        }

        private void inChain(Runnable step) {
            try (Chain.Entered entered = call.inbound.enter()) {
                step.run();
            } catch (RuntimeException uncaught) {
                call.closeIfRetryable(uncaught);
                throw uncaught;
            }
        }
    }
}
