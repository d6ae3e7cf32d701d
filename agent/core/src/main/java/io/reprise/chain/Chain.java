package io.reprise.chain;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Moves the current request's marks and deadline between threads, or leaves them behind. */
public final class Chain {
    private Chain() {}

    /** An executor whose tasks run on behalf of whatever request submitted them. */
    public static Executor wrap(Executor executor) {
        return task -> executor.execute(bind(task));
    }

    /** Like {@link #wrap(Executor)}. Shutting it down shuts down {@code executor}. */
    public static ExecutorService wrap(ExecutorService executor) {
        return new ChainedExecutorService(executor);
    }

    /** A task that runs on behalf of the current request, on whatever thread. */
    public static Runnable bind(Runnable task) {
        Scope scope = ThreadScopes.get().current();
        return () -> {
            try (Entered entered = enter(scope)) {
                task.run();
            }
        };
    }

    /** Until it is closed, calls on this thread belong to no request: for work that outlives the response. */
    public static Entered detach() {
        return enter(null);
    }

    /** For adapters: until it is closed, calls on this thread are made on behalf of {@code scope}. */
    public static Entered enter(@Nullable Scope scope) {
        ThreadScopes scopes = ThreadScopes.get();
        Scope previous = scopes.swap(scope);
        return () -> scopes.swap(previous);
    }

    /** Close it on the thread that opened it, in a try-with-resources. */
    public interface Entered extends AutoCloseable {
        @Override
        void close();
    }
}
