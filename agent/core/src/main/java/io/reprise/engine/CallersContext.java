package io.reprise.engine;

import io.reprise.call.ContextCarrier;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The scope, class loader and carried context of the thread that started a call, to run its later steps in. */
final class CallersContext implements Executor {
    final @Nullable Scope scope;

    private final @Nullable ClassLoader loader;
    private final @Nullable Executor carried;
    private final Events events;

    private CallersContext(
            @Nullable Scope scope, @Nullable ClassLoader loader, @Nullable Executor carried, Events events) {
        this.scope = scope;
        this.loader = loader;
        this.carried = carried;
        this.events = events;
    }

    /** What every call shares that has nothing to carry. It holds no loader that the agent itself does not. */
    static CallersContext plain(Events events) {
        return new CallersContext(null, CallersContext.class.getClassLoader(), null, events);
    }

    @SuppressWarnings("ReferenceEquality")
    static CallersContext capture(@Nullable Scope scope, Engine engine) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return scope == null && engine.carrier == null && loader == engine.plainContext.loader
                ? engine.plainContext
                : new CallersContext(scope, loader, carry(engine.carrier, engine.events), engine.events);
    }

    private static @Nullable Executor carry(@Nullable ContextCarrier carrier, Events events) {
        try {
            return carrier == null ? null : carrier.capture();
        } catch (Throwable error) {
            events.fault("The context carrier failed to capture", error);
            return null;
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Some JDK threads refuse a loader, so set one only where it differs.
    public void execute(Runnable task) {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        boolean replaced = previous != loader && trySetLoader(thread, loader);
        ThreadScopes scopes = ThreadScopes.get();
        Scope outer = scopes.swap(scope);
        try {
            runCarried(task);
        } finally {
            scopes.swap(outer);
            if (replaced) {
                thread.setContextClassLoader(previous);
            }
        }
    }

    private static boolean trySetLoader(Thread thread, @Nullable ClassLoader loader) {
        try {
            thread.setContextClassLoader(loader);
            return true;
        } catch (SecurityException innocuousThread) {
            return false;
        }
    }

    /** The task runs exactly once, even if the carrier throws or drops it. */
    private void runCarried(Runnable task) {
        if (carried == null) {
            task.run();
            return;
        }
        AtomicBoolean started = new AtomicBoolean();
        Runnable once = () -> {
            if (started.compareAndSet(false, true)) {
                task.run();
            }
        };
        try {
            carried.execute(once);
        } catch (Throwable error) {
            events.fault("The context carrier failed to install", error);
        }
        once.run();
    }
}
