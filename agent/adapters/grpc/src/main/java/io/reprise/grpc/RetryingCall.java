package io.reprise.grpc;

import static java.util.Objects.requireNonNull;

import io.grpc.Attributes;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.Status;
import io.reprise.chain.Chain;
import io.reprise.chain.Inbound;
import io.reprise.chain.ThreadScopes;
import io.reprise.engine.Lane;
import io.reprise.time.Timekeeper;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The call as the application sees it. It collects the request, has {@link Attempts} send it, and passes on only the
 * last answer. That waits until the engine has ended the call and the channel has closed its last attempt: a blocking
 * stub stops running the channel's callbacks as soon as it has an answer.
 */
final class RetryingCall<Q, R> extends ClientCall<Q, R> implements Context.CancellationListener {
    private final Lane lane;
    private final Timekeeper time;
    private final Request<Q, R> request;
    private final Reply<R> reply;

    private volatile @Nullable Attempts<Q, R> attempts;
    private volatile @Nullable CompletableFuture<?> running;
    private volatile @Nullable Status cancellation;
    private volatile @Nullable Status ending;
    private boolean halfClosed;

    RetryingCall(Lane lane, Timekeeper time, Request<Q, R> request) {
        this.lane = lane;
        this.time = time;
        this.request = request;
        Executor stubs = request.options.getExecutor();
        try (Chain.Entered entered = enterInbound()) {
            reply = new Reply<>(stubs != null ? stubs : time::execute, lane.callersContext(), request.context);
        }
    }

    /** A thread that has only the gRPC context of an inbound call works on its behalf all the same. */
    private Chain.Entered enterInbound() {
        Inbound inbound = InboundInterceptor.INBOUND.get(request.context);
        return inbound != null && ThreadScopes.get().current() == null ? inbound.enter() : () -> {};
    }

    @Override
    public void start(Listener<R> listener, Metadata headers) {
        require(attempts == null && cancellation == null, "The call was already started or cancelled");
        reply.listen(listener);
        // A blocking stub wakes only for a task on its own executor.
        boolean inPlace = request.options.getExecutor() == null;
        attempts = new Attempts<>(lane, request, headers, () -> closeIfOver(inPlace));
    }

    @Override
    public void request(int messages) {
        reply.request(messages);
    }

    @Override
    public void setMessageCompression(boolean enabled) {
        request.compressed = enabled;
    }

    @Override
    public void sendMessage(Q message) {
        require(request.message == null && !halfClosed, "A unary call takes one message, before it is half-closed");
        request.message = message;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The action is the end of the line.
    public void halfClose() {
        require(attempts != null && !halfClosed, "The call was not started, or was already half-closed");
        halfClosed = true;
        if (cancellation != null) {
            return;
        }
        Attempts<Q, R> starting = requireNonNull(attempts);
        CompletableFuture<?> started;
        try (Chain.Entered entered = enterInbound()) {
            started = starting.start(time);
        }
        running = started;
        // The channel watches the context only during an attempt.
        request.context.addListener(this, Runnable::run);
        started.whenComplete((ignored, error) -> {
            request.context.removeListener(this);
            Status cancelled = cancellation;
            ending = error == null ? Status.OK : cancelled != null ? cancelled : starting.statusOf(error);
            closeIfOver(false);
        });
        if (cancellation != null) {
            started.cancel(true);
        }
    }

    @Override
    public void cancelled(Context context) {
        Status status = Contexts.statusFromCancelled(context);
        // The engine has the same deadline, and ends the call as out of time rather than as cancelled.
        if (status != null && status.getCode() != Status.Code.DEADLINE_EXCEEDED) {
            cancel(status);
        }
    }

    @Override
    public void cancel(@Nullable String message, @Nullable Throwable cause) {
        cancel(Status.CANCELLED.withDescription(message).withCause(cause));
    }

    private void cancel(Status status) {
        cancellation = status;
        CompletableFuture<?> started = running;
        if (started != null) {
            started.cancel(true);
        } else if (attempts != null) {
            reply.close(status, null, List.of(), new Metadata(), false);
        }
        // An answer that was waiting to be asked for must not keep the call open.
        reply.request(1);
    }

    private void closeIfOver(boolean inPlace) {
        Status status = ending;
        Exchange<R> last = requireNonNull(attempts).latest();
        if (status == null || (last != null && !last.closed)) {
            return;
        }
        boolean answered = last != null && requireNonNull(last.status).getCode() == status.getCode();
        if (last != null && answered) {
            List<R> messages = status.isOk() ? last.messages : List.of();
            reply.close(status, last.headers, messages, requireNonNull(last.trailers), inPlace);
        } else {
            reply.close(status, null, List.of(), new Metadata(), inPlace);
        }
    }

    @Override
    public Attributes getAttributes() {
        Attempts<Q, R> started = attempts;
        Exchange<R> last = started == null ? null : started.latest();
        ClientCall<?, R> call = last == null ? null : last.call;
        return call == null ? Attributes.EMPTY : call.getAttributes();
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new IllegalStateException(message);
        }
    }
}
