package io.reprise.link;

import io.reprise.call.LinkStatus;
import io.reprise.engine.Engine;
import io.reprise.engine.Link;
import io.reprise.engine.LinkSettings;
import io.reprise.engine.Log;
import io.reprise.telemetry.Sample;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The link as the host's threads see it: each method only hands work to the link's own thread. */
final class GrpcLink implements Link {
    private static final long CLOSE_MILLIS = 1000;

    /** Bounds the thread's queue should it ever stall, as on a hung disk. */
    private static final int MOST_QUEUED_REPORTS = 30;

    private final LinkSettings settings;
    private final Engine engine;
    private final Supplier<Timing> timing;
    private final LinkThread thread = new LinkThread(this::onFault);
    private final AtomicBoolean announcing = new AtomicBoolean();
    private final Semaphore queuedReports = new Semaphore(MOST_QUEUED_REPORTS);
    private final AtomicLong unqueuedReports = new AtomicLong();
    private volatile @Nullable Uplink uplink;

    GrpcLink(LinkSettings settings, Engine engine, Supplier<Timing> timing) {
        this.settings = settings;
        this.engine = engine;
        this.timing = timing;
    }

    GrpcLink start() {
        Runnable diskRead = engine.expectDisk();
        engine.expectServer(!settings.servers().isEmpty());
        thread.execute(() -> {
            SnapshotStore store;
            try {
                if (!settings.servers().isEmpty()) {
                    Stream.warmUp(ServerAddress.of(settings.servers()).get(0), thread);
                }
                store = new SnapshotStore(settings, engine);
                store.load();
            } finally {
                diskRead.run();
            }
            if (settings.servers().isEmpty()) {
                thread.stop();
            } else {
                Uplink started = new Uplink(settings, engine, store, thread, timing.get());
                uplink = started;
                started.start();
            }
        });
        return this;
    }

    @Override
    public void targetsChanged() {
        if (announcing.compareAndSet(false, true)) {
            thread.execute(() -> {
                announcing.set(false);
                if (uplink != null) {
                    uplink.announce();
                }
            });
        }
    }

    @Override
    public void report(List<Sample> samples, long earlyNanos) {
        if (queuedReports.tryAcquire()) {
            thread.execute(() -> {
                queuedReports.release();
                if (uplink != null) {
                    uplink.report(samples, earlyNanos, unqueuedReports.getAndSet(0));
                }
            });
        } else {
            unqueuedReports.incrementAndGet();
        }
    }

    @Override
    public LinkStatus status() {
        Uplink current = uplink;
        return current == null ? LinkStatus.NEVER_CONNECTED : current.status();
    }

    @Override
    public void close() {
        if (settings.servers().isEmpty()) {
            return;
        }
        CountDownLatch closed = new CountDownLatch(1);
        Runnable finish = () -> {
            thread.stop();
            closed.countDown();
        };
        thread.execute(() -> {
            if (uplink == null) {
                finish.run();
            } else {
                uplink.close(TimeUnit.MILLISECONDS.toNanos(CLOSE_MILLIS / 2), finish);
            }
        });
        try {
            // The link's thread finishes by itself if this gives up on it.
            boolean unused = closed.await(CLOSE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void onFault(Throwable error) {
        Uplink current = uplink;
        if (current != null) {
            current.fail(error);
        } else {
            Log.write(Level.ERROR, "The link to the Reprise server could not start", error);
            engine.expectServer(false);
        }
    }
}
