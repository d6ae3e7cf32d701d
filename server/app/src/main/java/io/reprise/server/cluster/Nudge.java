package io.reprise.server.cluster;

import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;

/** Has a loop run a task ahead of its regular turn, once however often it is asked. That turn reports any failure. */
final class Nudge {
    private static final Logger LOG = Logger.getLogger(Nudge.class);

    private final AtomicBoolean queued = new AtomicBoolean();
    private final Loops loops;
    private final Loop loop;
    private final Runnable task;

    Nudge(Loops loops, Loop loop, Runnable task) {
        this.loops = loops;
        this.loop = loop;
        this.task = task;
    }

    void give() {
        if (!queued.get() && !queued.getAndSet(true)) {
            loops.soon(loop, this::run);
        }
    }

    private void run() {
        queued.set(false);
        try {
            task.run();
        } catch (RuntimeException e) {
            LOG.debugf(e, "An early turn of the %s loop failed", loop);
        }
    }
}
