package io.reprise.call;

import java.util.concurrent.Executor;

/** Carries thread-bound context, such as a logging MDC, to the threads that run an asynchronous call's retries. */
@FunctionalInterface
public interface ContextCarrier {
    /**
     * Called once, on the thread that starts the call. The executor it returns must install the context, run the task
     * on the current thread, and restore what was there before.
     */
    Executor capture();
}
