package io.reprise.link;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** The one daemon thread that all of a link's state belongs to. Nothing a task throws can end it or go unseen. */
final class LinkThread implements Executor {
    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(
            1, task -> daemon(task, "reprise-link"), new ThreadPoolExecutor.DiscardPolicy());
    private final Consumer<Throwable> onFault;

    LinkThread(Consumer<Throwable> onFault) {
        this.onFault = onFault;
        executor.setRemoveOnCancelPolicy(true);
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setDaemon(true);
        // Not the loader of whichever thread came first, such as a web application's, which it would keep alive.
        thread.setContextClassLoader(LinkThread.class.getClassLoader());
        return thread;
    }

    @Override
    public void execute(Runnable task) {
        executor.execute(guarded(task));
    }

    Future<?> schedule(long delayNanos, Runnable task) {
        return executor.schedule(guarded(task), delayNanos, NANOSECONDS);
    }

    /** For gRPC's own timers, which would otherwise start a thread. */
    ScheduledExecutorService timers() {
        return executor;
    }

    /** Finishes the tasks that are due and drops any that come later. */
    void stop() {
        executor.shutdown();
    }

    private Runnable guarded(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (Throwable error) {
                onFault.accept(error);
            }
        };
    }
}
