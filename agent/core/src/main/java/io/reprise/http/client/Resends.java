package io.reprise.http.client;

import io.reprise.http.HttpCall;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps track of how often the JDK's client really writes a call's request.
 *
 * <p>When a connection closes before any response, the client sends a GET or HEAD once more, and only a JVM-wide property
 * stops it. The first such resend is left alone, since it is how the client gets over a stale pooled connection, and is
 * counted as a retry. Later ones are prevented: the client asks a body for its length each time it writes a request, so
 * a body that refuses to be asked twice is a request that is written once.
 */
final class Resends {
    private final boolean resendable;

    /** Whether the client makes no requests of its own, to follow a redirect or answer a challenge. */
    private final boolean direct;

    private volatile @Nullable Throwable drop;
    private volatile @Nullable Watched watched;

    Resends(HttpClient client, String method) {
        resendable = method.equals("GET") || method.equals("HEAD");
        direct = client.followRedirects() == HttpClient.Redirect.NEVER
                && client.authenticator().isEmpty();
    }

    /** The body to send on the next attempt. A request with none is given an empty one only after a drop. */
    @Nullable
    BodyPublisher watch(@Nullable BodyPublisher body) {
        boolean once = direct && drop != null;
        watched = direct && (body != null || once)
                ? new Watched(body != null ? body : BodyPublishers.noBody(), once)
                : null;
        return watched != null ? watched : body;
    }

    /** Whether a failure to connect can only have come before the attempt's first request. */
    boolean wroteNothing() {
        Watched body = watched;
        return direct && (body == null || body.asked.get() == 0);
    }

    /** If the attempt's resend was prevented, which loses the client's exception: its exception for the drop before. */
    @Nullable
    Throwable refused() {
        Watched body = watched;
        return body != null && body.once && body.asked.get() > 1 ? drop : null;
    }

    /** The caller can take the request from its response and send it again. */
    void answered() {
        Watched body = watched;
        if (body != null) {
            body.once = false;
        }
    }

    /** Ends a failed attempt, and returns how many times the client resent it. */
    int count(@Nullable Throwable error) {
        Watched body = watched;
        boolean dropped = resendable && error != null && HttpCall.isJdkDrop(error);
        if (dropped) {
            drop = error;
        }
        if (body == null) {
            return dropped ? 1 : 0;
        }
        return resendable && !body.once && body.asked.get() > 1 ? 1 : 0;
    }

    private static final class Watched implements BodyPublisher {
        final AtomicInteger asked = new AtomicInteger();
        volatile boolean once;

        private final BodyPublisher body;

        Watched(BodyPublisher body, boolean once) {
            this.body = body;
            this.once = once;
        }

        @Override
        public long contentLength() {
            if (asked.incrementAndGet() > 1 && once) {
                throw new IllegalStateException("This attempt's request has already been sent");
            }
            return body.contentLength();
        }

        @Override
        public void subscribe(Flow.Subscriber<? super ByteBuffer> subscriber) {
            body.subscribe(subscriber);
        }
    }
}
