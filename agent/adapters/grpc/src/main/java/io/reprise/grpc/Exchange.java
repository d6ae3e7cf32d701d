package io.reprise.grpc;

import io.grpc.Attributes;
import io.grpc.ClientCall;
import io.grpc.ClientStreamTracer;
import io.grpc.Metadata;
import io.grpc.Status;
import io.reprise.decision.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One attempt on the channel, whose answer is held until the engine has judged it. */
final class Exchange<R> extends ClientCall.Listener<R> {
    final Streams streams = new Streams();
    final List<R> messages = new ArrayList<>(1);

    /** Fails with the cause of the status. The engine cancels it to cut the attempt. */
    final CompletableFuture<@Nullable Void> answer = new CompletableFuture<>() {
        @Override
        public boolean cancel(boolean interrupt) {
            boolean cut = super.cancel(interrupt);
            ClientCall<?, R> running = call;
            if (cut && running != null) {
                running.cancel("The attempt was cancelled or timed out", null);
            }
            return cut;
        }
    };

    volatile @Nullable ClientCall<?, R> call;
    volatile @Nullable Status status;
    private volatile @Nullable Throwable error;

    /** Whether the channel has finished with it. */
    volatile boolean closed;

    @Nullable
    Metadata headers;

    @Nullable
    Metadata trailers;

    private final Runnable afterClose;

    Exchange(Runnable afterClose) {
        this.afterClose = afterClose;
    }

    @Override
    public void onHeaders(Metadata received) {
        headers = received;
    }

    @Override
    public void onMessage(R message) {
        messages.add(message);
    }

    @Override
    public void onClose(Status received, Metadata receivedTrailers) {
        trailers = receivedTrailers;
        status = received;
        if (received.isOk()) {
            answer.complete(null);
        } else {
            Throwable cause = received.getCause();
            error = cause != null ? Throwables.unwrap(cause) : received.asRuntimeException();
            answer.completeExceptionally(error);
        }
        closed = true;
        afterClose.run();
    }

    /** The status that {@code ending} stands for, or null if it is the engine's own, such as a timeout. */
    @Nullable
    @SuppressWarnings("ReferenceEquality") // The engine hands back the very exception.
    Status statusOf(Throwable ending) {
        return ending == error ? status : null;
    }

    /** Silence is no proof: a channel that never made a tracer may have sent the request some other way. */
    boolean wasNeverSent() {
        return streams.traced && !streams.created && headers == null;
    }

    @Nullable
    String trailer(String name) {
        return trailers == null ? null : Headers.get(trailers, name);
    }

    /** Watches the streams that the channel opens for the attempt. */
    static final class Streams extends ClientStreamTracer.Factory {
        volatile boolean traced;
        volatile boolean created;

        /** The channel's own retries and hedges. It resends a request that no server has seen without counting it. */
        volatile int resends;

        @Override
        public synchronized ClientStreamTracer newClientStreamTracer(
                ClientStreamTracer.StreamInfo info, Metadata headers) {
            traced = true;
            resends = Math.max(resends, info.getPreviousAttempts());
            return new ClientStreamTracer() {
                @Override
                public void streamCreated(Attributes transport, Metadata sent) {
                    created = true;
                }
            };
        }
    }
}
