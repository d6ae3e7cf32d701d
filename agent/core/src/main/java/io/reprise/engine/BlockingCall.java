package io.reprise.engine;

import io.reprise.call.AttemptWork;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.decision.Reason;
import org.jspecify.annotations.Nullable;

/** Takes a call through its steps on the calling thread, sleeping between attempts. */
final class BlockingCall<T extends @Nullable Object, E extends Exception> extends Call<T> {
    private final AttemptWork<? extends T, E> work;
    private final ThreadScopes scopes;

    BlockingCall(
            Binding binding,
            Intent intent,
            Judge<T> judge,
            AttemptWork<? extends T, E> work,
            ThreadScopes scopes,
            long start) {
        super(binding, intent, judge, scopes.current(), start);
        this.work = work;
        this.scopes = scopes;
    }

    T run() throws E {
        RunningAttempt first = admit();
        return retry(first, attempt(first));
    }

    /** Carries on from a first attempt that was made without a {@link Call}, and threw. */
    T runAfter(@Nullable Scope scope, Throwable thrown) throws E {
        RunningAttempt first = ranFirst(scope);
        return retry(first, ended(first, null, thrown));
    }

    private T retry(@Nullable RunningAttempt first, long firstWait) throws E {
        RunningAttempt latest = first;
        long wait = firstWait;
        while (latest != null && wait != OVER && sleep(wait)) {
            latest = resume(wait == 0 ? latest.failedAt : time().nanos());
            wait = attempt(latest);
        }
        Throwable error = error();
        if (error != null) {
            BlockingCall.<E>rethrow(error);
        }
        return result();
    }

    @SuppressWarnings("unchecked") // Only work that is declared to throw X can have thrown a checked exception.
    private static <X extends Throwable> void rethrow(Throwable error) throws X {
        throw (X) error;
    }

    private long attempt(@Nullable RunningAttempt attempt) {
        if (attempt == null) {
            return OVER;
        }
        T returned;
        try {
            returned = attempt.run(work, scopes);
        } catch (Throwable thrown) {
            return ended(attempt, null, thrown);
        }
        return ended(attempt, returned, null);
    }

    private long ended(RunningAttempt attempt, @Nullable T returned, @Nullable Throwable thrown) {
        attempt.endScope();
        return settle(attempt, returned, thrown, Thread.currentThread().isInterrupted());
    }

    private boolean sleep(long nanos) {
        try {
            time().sleep(nanos);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stop(Reason.CANCELLED);
            return false;
        }
    }
}
