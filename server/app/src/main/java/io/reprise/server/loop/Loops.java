package io.reprise.server.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.quarkus.runtime.ShutdownEvent;
import io.reprise.server.Outages;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BooleanSupplier;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/** The server's background threads. A task that fails is logged, shown in health, and run again. */
@Singleton
@Default
@Readiness
public class Loops implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(Loops.class);

    private final Map<Loop, ScheduledThreadPoolExecutor> threads = new EnumMap<>(Loop.class);
    private final Set<String> failing = ConcurrentHashMap.newKeySet();
    private final long startNanos = System.nanoTime();

    Loops() {
        for (Loop loop : Loop.values()) {
            ThreadFactoryBuilder named = new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("reprise-" + loop.name().toLowerCase(Locale.ROOT));
            ScheduledThreadPoolExecutor thread =
                    new ScheduledThreadPoolExecutor(1, named.build(), new ThreadPoolExecutor.DiscardPolicy());
            thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
            threads.put(loop, thread);
        }
    }

    /** Repeats a task by a {@link Cadence}. Its name is what it does: "Evaluating alerts". */
    public void every(Duration period, Loop loop, String name, Runnable task) {
        repeat(new Cadence(period), thread(loop), () -> {
            try {
                task.run();
                if (failing.remove(name)) {
                    LOG.info(name + " works again");
                }
                return true;
            } catch (Throwable failure) {
                if (failing.add(name)) {
                    log(name + " failed, and will keep being tried", failure);
                }
                return false;
            }
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches everything, so its future never fails.
    private void repeat(Cadence cadence, ScheduledThreadPoolExecutor thread, BooleanSupplier task) {
        Runnable turn = () -> {
            cadence.ran(task.getAsBoolean());
            repeat(cadence, thread, task);
        };
        thread.schedule(turn, cadence.nanosToNextTurn(System.nanoTime() - startNanos), NANOSECONDS);
    }

    /** Runs a task once, after those already waiting. */
    public void soon(Loop loop, Runnable task) {
        thread(loop).execute(() -> {
            try {
                task.run();
            } catch (Throwable failure) {
                log("A task of the " + loop + " loop failed", failure);
            }
        });
    }

    private static void log(String what, Throwable failure) {
        if (Outages.isCause(failure)) {
            LOG.warn(what + ": " + Outages.describe(failure));
        } else {
            LOG.error(what, failure);
        }
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("Background work")
                .status(failing.isEmpty())
                .withData("failing", String.join(", ", failing))
                .build();
    }

    /** Never interrupts, which would make H2 close its file under everyone. */
    void stop(@Observes @Priority(1) ShutdownEvent shutdown) throws InterruptedException {
        threads.values().forEach(ScheduledThreadPoolExecutor::shutdown);
        for (ScheduledThreadPoolExecutor thread : threads.values()) {
            thread.awaitTermination(5, SECONDS);
        }
    }

    private ScheduledThreadPoolExecutor thread(Loop loop) {
        return Objects.requireNonNull(threads.get(loop));
    }
}
