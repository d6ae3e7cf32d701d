package io.reprise.engine;

import io.reprise.telemetry.Sample;
import io.reprise.time.Timekeeper;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Hands the engine's counts to its link once a second, and sooner while the brake needs them: when trouble starts, and
 * during a trial. Early reports are rationed, so that lasting trouble does not multiply the server's load.
 */
final class Reporter {
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long EARLY_INTERVAL_NANOS = INTERVAL_NANOS / 4;
    private static final int MOST_EARLY_REPORTS = 24;
    private static final long EARLY_REPORT_REGAINED_NANOS = 2 * INTERVAL_NANOS;

    private final Engine engine;
    private final Link link;
    private final Lock lock = new ReentrantLock();
    private final AtomicBoolean hurried = new AtomicBoolean();
    private final Set<Lane> onTrial = ConcurrentHashMap.newKeySet();
    private Timekeeper.@Nullable Timer timer;
    private long due;
    private long reportedAt = -INTERVAL_NANOS;

    /** When the ration of early reports will be whole again. */
    private long rationWholeAt;

    private boolean stopped;

    Reporter(Engine engine, Link link) {
        this.engine = engine;
        this.link = link;
    }

    /** Starts at a random point of the second, so that a fleet started together does not report together. */
    void start() {
        locked(() -> {
            due = engine.time.nanos() + engine.random.nextLong(INTERVAL_NANOS);
            scheduleAt(due);
        });
    }

    void stop() {
        locked(() -> {
            stopped = true;
            if (timer != null) {
                timer.cancel();
            }
            report();
        });
    }

    /** Not a monitor: a virtual thread may start or stop the agent, and timers and logs have locks to wait for. */
    private void locked(Runnable step) {
        lock.lock();
        try {
            step.run();
        } finally {
            lock.unlock();
        }
    }

    /** Asks for an early report, and for more while the lane is on trial. It never waits for one that is being made. */
    void hurry(Lane lane) {
        if (lane.isOnTrial()) {
            onTrial.add(lane);
        }
        if (!hurried.get() && hurried.compareAndSet(false, true)) {
            engine.time.schedule(0, () -> locked(this::reschedule));
        }
    }

    private void reschedule() {
        if (!stopped && hurried.get() && hasRation()) {
            scheduleAt(Math.min(due, reportedAt + EARLY_INTERVAL_NANOS));
        }
    }

    private boolean hasRation() {
        return rationWholeAt - engine.time.nanos() < MOST_EARLY_REPORTS * EARLY_REPORT_REGAINED_NANOS;
    }

    private void tick() {
        if (stopped) {
            return;
        }
        long now = engine.time.nanos();
        hurried.set(false);
        if (report()) {
            reportedAt = now;
            rationWholeAt = Math.max(rationWholeAt, now) + (now < due ? EARLY_REPORT_REGAINED_NANOS : 0);
        }
        if (now >= due) {
            due = Math.max(due + INTERVAL_NANOS, engine.time.nanos() + INTERVAL_NANOS / 2);
        }
        onTrial.removeIf(lane -> !lane.isOnTrial());
        scheduleAt(!onTrial.isEmpty() && hasRation() ? Math.min(due, now + EARLY_INTERVAL_NANOS) : due);
    }

    private void scheduleAt(long nanos) {
        if (timer != null) {
            timer.cancel();
        }
        timer = engine.time.schedule(Math.max(0, nanos - engine.time.nanos()), () -> locked(this::tick));
    }

    /** Whether there was anything to report. */
    private boolean report() {
        try {
            List<Sample> samples = engine.drain();
            if (!samples.isEmpty()) {
                link.report(samples, Math.max(0, due - engine.time.nanos()));
                return true;
            }
        } catch (Throwable error) {
            engine.events.fault("Reporting telemetry failed; it will be tried again", error);
        }
        return false;
    }
}
