package io.reprise.server.agents;

import com.google.common.cache.CacheBuilder;
import io.reprise.server.loop.HalfTime;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.jboss.logging.Logger;

/**
 * One token's share of one event loop, to which it is confined: half the time, however many streams the token has.
 * Time is what is counted, since a number of samples that a large service needs would swamp a small machine.
 */
final class Share {
    /** How long a token that has been quiet may work without a rest. */
    static final long BURST_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** Then one message passes all the same, or a flood through one node could shut a service out of the others. */
    static final long LONGEST_HOLD_MILLIS = 1_000;

    /** While it is held back, so that a greeting does not wait long. */
    private static final long LOOK_AGAIN_MILLIS = 100;

    private static final Logger LOG = Logger.getLogger(Share.class);

    /** A share lasts as long as a stream holds it. */
    private static final Map<Holder, Share> SHARES =
            CacheBuilder.newBuilder().weakValues().<Holder, Share>build().asMap();

    private final LongSupplier nanos;
    private final BiConsumer<Long, Runnable> afterMillis;
    private final LongSupplier heldBackMillis;
    private final HalfTime time;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private final Queue<Runnable> greetings = new ArrayDeque<>();
    private boolean busy;
    private long heldMillis;

    /** @param heldBackMillis how long the token must wait for work that its messages cause on other threads */
    Share(LongSupplier nanos, BiConsumer<Long, Runnable> afterMillis, LongSupplier heldBackMillis) {
        this.nanos = nanos;
        this.afterMillis = afterMillis;
        this.heldBackMillis = heldBackMillis;
        time = new HalfTime(BURST_NANOS, nanos.getAsLong());
    }

    /** The token's share of the event loop that calls this. */
    static Share of(UUID token, Line line, LongSupplier heldBackMillis) {
        return SHARES.computeIfAbsent(
                new Holder(token, Thread.currentThread()),
                first -> new Share(System::nanoTime, line::runAfter, heldBackMillis));
    }

    /** Runs the work at once if the share allows, and otherwise in its turn. */
    void run(Runnable work) {
        waiting.add(work);
        start();
    }

    /** For a stream's first message, which goes first and is not held back: a service in trouble needs its policies. */
    void greet(Runnable work) {
        greetings.add(work);
        start();
    }

    private void start() {
        if (!busy) {
            busy = true;
            drain();
        }
    }

    private void drain() {
        while (!waiting.isEmpty() || !greetings.isEmpty()) {
            long start = nanos.getAsLong();
            long wait = time.millisToWait(start);
            if (wait == 0 && greetings.isEmpty()) {
                wait = hold();
            }
            if (wait > 0) {
                afterMillis.accept(wait, this::drain);
                return;
            }
            try {
                (greetings.isEmpty() ? waiting : greetings).remove().run();
            } catch (RuntimeException e) {
                LOG.error("An agent's message could not be handled", e);
            }
            time.charge(start, nanos.getAsLong() - start);
        }
        busy = false;
    }

    private long hold() {
        long wait = heldMillis < LONGEST_HOLD_MILLIS ? Math.min(heldBackMillis.getAsLong(), LOOK_AGAIN_MILLIS) : 0;
        heldMillis = wait == 0 ? 0 : heldMillis + wait;
        return wait;
    }

    private record Holder(UUID token, Thread loop) {}
}
