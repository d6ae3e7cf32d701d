package io.reprise.engine;

import io.reprise.call.ContextCarrier;
import io.reprise.chain.Chain;
import io.reprise.chain.Scope;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The scope, class loader and carried context of the thread that started a call, to run its later steps in. */
final class CallersContext implements Executor {
    private final @Nullable Scope scope;
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final @Nullable Executor carried;
    private final Events events;

    CallersContext(@Nullable Scope scope, Engine engine) {
        this.scope = scope;
        events = engine.events;
        carried = capture(engine.carrier, engine.events);
    }

    private static @Nullable Executor capture(@Nullable ContextCarrier carrier, Events events) {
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
        try (Chain.Entered entered = Chain.enter(scope)) {
            runCarried(task);
        } finally {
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
