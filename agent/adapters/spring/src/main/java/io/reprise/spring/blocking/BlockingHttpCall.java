package io.reprise.spring.blocking;

import static java.util.Objects.requireNonNull;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Judge;
import io.reprise.engine.Lane;
import io.reprise.http.HttpCall;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request to a blocking client, translated to a call. The caller gets the last response with its body unread. */
public abstract class BlockingHttpCall<R extends Closeable> implements Judge<R> {
    protected final HttpCall http;
    private final String method;
    private @Nullable Exchange latest;
    private boolean failedUninterrupted;

    protected BlockingHttpCall(Lane route, String method, URI uri, Function<String, @Nullable String> header) {
        this.method = method;
        http = new HttpCall(route, method, uri, header);
    }

    protected abstract R send(Attempt attempt, Exchange exchange) throws IOException;

    protected abstract @Nullable Failure judge(R response, Attempt attempt) throws IOException;

    /** Whether the request's body has been used up. */
    protected boolean isOneShot() {
        return false;
    }

    public final R run() throws IOException {
        R response = http.lane().run(http.intent(), this, attempt -> {
            latest = new Exchange(attempt, !http.lane().isObserving());
            return send(attempt, latest);
        });
        if (failedUninterrupted && Thread.currentThread().isInterrupted()) {
            // Reading the last response could block again, and not every transport would notice the interrupt.
            discard(response);
            throw new InterruptedIOException("Interrupted while waiting to retry");
        }
        return response;
    }

    @Override
    public final @Nullable Failure ofResult(R response, Attempt attempt) {
        try {
            Failure failure = judge(response, attempt);
            failedUninterrupted = failure != null && !Thread.currentThread().isInterrupted();
            return failure != null && isOneShot() ? failure.oneShot() : failure;
        } catch (IOException unreadable) {
            return ofError(unreadable, attempt);
        }
    }

    @Override
    public final Failure ofError(Throwable error, Attempt attempt) {
        Exchange exchange = requireNonNull(latest);
        Failure failure = exchange.wasTooLate()
                ? Failure.of(error).neverSent()
                : http.ofError(error, exchange.wroteNothing()).resent(exchange.resends(method, error));
        return isOneShot() ? failure.oneShot() : failure;
    }

    @Override
    public final void discard(R response) {
        requireNonNull(latest).abort();
        try {
            response.close();
        } catch (IOException | RuntimeException aborted) {
            // Some clients try to read on from the connection that was just closed.
        }
    }
}
