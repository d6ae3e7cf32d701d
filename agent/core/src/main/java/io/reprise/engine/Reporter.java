package io.reprise.engine;

import io.reprise.telemetry.Sample;
import io.reprise.time.Timekeeper;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hands the engine's counts to its link once a second. */
final class Reporter {
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Engine engine;
    private final Link link;
    private Timekeeper.@Nullable Timer timer;
    private long due;
    private boolean stopped;

    Reporter(Engine engine, Link link) {
        this.engine = engine;
        this.link = link;
    }

    /** Starts at a random point of the second, so that a fleet started together does not report together. */
    synchronized void start() {
        scheduleAt(engine.time.nanos() + engine.random.nextLong(INTERVAL_NANOS));
    }

    synchronized void stop() {
        stopped = true;
        if (timer != null) {
            timer.cancel();
        }
        report();
    }

    private synchronized void tick() {
        if (!stopped) {
            report();
            scheduleAt(Math.max(due + INTERVAL_NANOS, engine.time.nanos() + INTERVAL_NANOS / 2));
        }
    }

    private void scheduleAt(long nanos) {
        due = nanos;
        timer = engine.time.schedule(nanos - engine.time.nanos(), this::tick);
    }

    private void report() {
        try {
            List<Sample> samples = engine.drain();
            if (!samples.isEmpty()) {
                link.report(samples);
            }
        } catch (Throwable error) {
            engine.events.fault("Reporting telemetry failed; it will be tried again", error);
        }
    }
}
