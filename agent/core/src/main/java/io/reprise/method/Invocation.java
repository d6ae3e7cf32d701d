package io.reprise.method;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Intent;
import org.jspecify.annotations.Nullable;

/** One invocation of an annotated method, as a framework's interceptor sees it. */
public interface Invocation {
    /** The object to invoke a fallback on. */
    Object bean();

    @Nullable
    Object[] arguments();

    /** Runs the method once, through every interceptor that comes after this one. */
    @Nullable
    Object proceed(Attempt attempt) throws Throwable;

    /** Methods are repeatable by contract, unless the framework knows better, as it does of a REST client's POST. */
    default Intent intent() {
        return Intent.REPEATABLE;
    }

    /** Null if the result is a success. Of an asynchronous method, it is the value that came in the end. */
    default @Nullable Failure ofResult(@Nullable Object result, Attempt attempt) {
        return null;
    }

    /** A framework can read a status and marks from its own exceptions. */
    default Failure ofError(Throwable error, Attempt attempt) {
        return Failure.of(error);
    }
}
