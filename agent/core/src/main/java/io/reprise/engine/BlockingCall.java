package io.reprise.engine;

import io.reprise.call.AttemptWork;
import io.reprise.chain.Chain;
import io.reprise.chain.Scope;
import io.reprise.decision.Reason;
import org.jspecify.annotations.Nullable;

/** Takes a {@link Call} through its steps on the calling thread, sleeping between attempts. */
final class BlockingCall {
    private BlockingCall() {}

    static <T extends @Nullable Object, E extends Exception> T run(Call<T> call, AttemptWork<? extends T, E> work)
            throws E {
        return retry(call, call.admit() ? attempt(call, work) : Call.OVER, work);
    }

    /** Carries on from a first attempt that was made without a {@link Call}, and threw. */
    static <T extends @Nullable Object, E extends Exception> T resume(
            Call<T> call, @Nullable Scope scope, Throwable error, AttemptWork<? extends T, E> work) throws E {
        return retry(call, settle(call, call.begin(scope), Outcome.threw(error)), work);
    }

    private static <T extends @Nullable Object, E extends Exception> T retry(
            Call<T> call, long firstWait, AttemptWork<? extends T, E> work) throws E {
        long wait = firstWait;
        while (wait != Call.OVER && sleep(call, wait) && call.resume()) {
            wait = attempt(call, work);
        }
        return call.finish().<E>get();
    }

    private static <T extends @Nullable Object> long attempt(Call<T> call, AttemptWork<? extends T, ?> work) {
        RunningAttempt attempt = call.begin(null);
        Outcome<T> outcome;
        try (Chain.Entered entered = Chain.enter(attempt.scope)) {
            outcome = Outcome.of(work.run(attempt));
        } catch (Throwable error) {
            outcome = Outcome.threw(error);
        }
        return settle(call, attempt, outcome);
    }

    private static <T extends @Nullable Object> long settle(Call<T> call, RunningAttempt attempt, Outcome<T> outcome) {
        attempt.scope.end();
        return call.settle(attempt, outcome, Thread.currentThread().isInterrupted());
    }

    private static boolean sleep(Call<?> call, long nanos) {
        try {
            call.time.sleep(nanos);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            call.stop(Reason.CANCELLED);
            return false;
        }
    }
}
