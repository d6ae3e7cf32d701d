package io.reprise.engine;

import io.reprise.call.Attempt;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Failure;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An adapter's translation of its library's outcomes. The defaults accept any result and classify any exception. */
public interface Judge<T extends @Nullable Object> {
    /** Null if the result is a success. */
    default @Nullable Failure ofResult(T result, Attempt attempt) {
        return null;
    }

    default Failure ofError(Throwable error, Attempt attempt) {
        return Failure.of(error);
    }

    /** Releases a result that the caller will never see. */
    default void discard(T result) throws Exception {
        if (result instanceof AutoCloseable closeable) {
            closeable.close();
        }
    }

    /** What an asynchronous attempt fails with when its time runs out. */
    default Exception timeout(String message) {
        return new TimeoutException(message);
    }

    /** What answers a failed call, if anything does. */
    default @Nullable Function<RetryEvent.Failed, ? extends T> fallback() {
        return null;
    }
}
