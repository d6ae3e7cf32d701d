package io.reprise.grpc;

import static java.util.Objects.requireNonNull;

import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Gives a listener one answer by gRPC's rules: in order, a message only once it is asked for, and one close. */
final class Reply<R> {
    private final Executor executor;
    private final Executor callersContext;
    private final Context context;

    private volatile ClientCall.@Nullable Listener<R> listener;
    private @Nullable Answer<R> answer;
    private boolean requested;

    /** The headers have been delivered, and the message has not been asked for yet. */
    private boolean waiting;

    Reply(Executor executor, Executor callersContext, Context context) {
        this.executor = executor;
        this.callersContext = callersContext;
        this.context = context;
    }

    void listen(ClientCall.Listener<R> applications) {
        listener = applications;
    }

    /**
     * Only the first answer counts.
     *
     * @param here whether this thread is one on which the channel itself would call the listener
     */
    void close(Status status, @Nullable Metadata headers, List<R> messages, Metadata trailers, boolean here) {
        Answer<R> first = new Answer<>(status, messages, trailers);
        synchronized (this) {
            if (answer != null) {
                return;
            }
            answer = first;
        }
        run(here, () -> deliver(headers, first));
    }

    void request(int messages) {
        Answer<R> held;
        synchronized (this) {
            requested |= messages > 0;
            if (!waiting || !requested) {
                return;
            }
            waiting = false;
            held = requireNonNull(answer);
        }
        run(false, () -> deliver(null, held));
    }

    private void run(boolean here, Runnable delivery) {
        Runnable inContext = () -> callersContext.execute(context.wrap(delivery));
        if (here) {
            inContext.run();
            return;
        }
        try {
            executor.execute(inContext);
        } catch (RejectedExecutionException shutDown) {
            // Better on the wrong thread than never.
            inContext.run();
        }
    }

    private void deliver(@Nullable Metadata headers, Answer<R> given) {
        ClientCall.Listener<R> to = requireNonNull(listener);
        Status status = given.status;
        try {
            if (headers != null) {
                to.onHeaders(headers);
            }
            if (!given.messages.isEmpty() && mustWait()) {
                return;
            }
            given.messages.forEach(to::onMessage);
        } catch (Throwable fromListener) {
            status = Status.CANCELLED.withDescription("The listener failed").withCause(fromListener);
        }
        to.onClose(status, given.trailers);
    }

    private synchronized boolean mustWait() {
        waiting = !requested;
        return waiting;
    }

    private record Answer<R>(Status status, List<R> messages, Metadata trailers) {}
}
