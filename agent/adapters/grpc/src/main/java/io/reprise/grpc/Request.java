package io.reprise.grpc;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** All that the application gave a unary call, kept so that it can be sent more than once. */
final class Request<Q, R> {
    final MethodDescriptor<Q, R> method;
    final CallOptions options;
    final Context context = Context.current();

    @Nullable
    Q message;

    @Nullable
    Boolean compressed;

    private final Channel channel;

    Request(MethodDescriptor<Q, R> method, CallOptions options, Channel channel) {
        this.method = method;
        this.options = options;
        this.channel = channel;
    }

    /** The earlier of the stub's and the context's. */
    @Nullable
    Deadline deadline() {
        return earlier(options.getDeadline(), context.getDeadline());
    }

    /** A proxy's message may be a stream, which sending drains. */
    boolean isOneShot() {
        return message instanceof InputStream;
    }

    /** The exchange is closed in the end, whatever goes wrong. */
    void send(Exchange<R> exchange, Metadata headers, @Nullable Duration timeLeft) {
        CallOptions attempt = options.withStreamTracerFactory(exchange.streams);
        if (timeLeft != null) {
            attempt =
                    attempt.withDeadline(earlier(Deadline.after(timeLeft.toNanos(), TimeUnit.NANOSECONDS), deadline()));
        }
        Context previous = context.attach();
        try {
            ClientCall<Q, R> call = channel.newCall(method, attempt);
            call.start(exchange, headers);
            exchange.call = call;
            // One more than is due, so that the stub can report a server that sends two.
            call.request(2);
            if (compressed != null) {
                call.setMessageCompression(compressed);
            }
            if (message != null) {
                call.sendMessage(message);
            }
            call.halfClose();
        } catch (RuntimeException | Error e) {
            ClientCall<?, R> started = exchange.call;
            if (started != null) {
                started.cancel("Sending the request failed", e);
            } else {
                exchange.onClose(Status.fromThrowable(e), new Metadata());
            }
        } finally {
            context.detach(previous);
        }
    }

    private static @Nullable Deadline earlier(@Nullable Deadline one, @Nullable Deadline other) {
        return one == null ? other : other == null ? one : one.minimum(other);
    }
}
