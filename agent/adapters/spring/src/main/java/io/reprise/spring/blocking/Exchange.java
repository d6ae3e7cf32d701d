package io.reprise.spring.blocking;

import io.reprise.call.Attempt;
import io.reprise.call.Work;
import io.reprise.spring.http.HiddenResends;
import io.reprise.time.Timekeeper;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's traffic on a blocking transport. It learns whether anything was written, and cuts the transport off when
 * the attempt's time runs out. Sockets wait in real time, so it does too.
 */
public final class Exchange {
    private static final ThreadLocal<@Nullable Exchange> SENDING = new ThreadLocal<>();
    private static final Timekeeper TIME = Timekeeper.system();
    private static final long MILLISECOND = 1_000_000;

    private final boolean enforced;
    private final long deadline;
    private volatile boolean written;
    private volatile boolean cut;
    private volatile @Nullable Closeable connection;
    private volatile @Nullable Closeable body;
    private boolean watched;
    private boolean resendsDrops;
    private @Nullable Thread sender;
    private boolean senderInterrupted;
    private Timekeeper.@Nullable Timer timer;

    Exchange(Attempt attempt, boolean enforced) {
        this.enforced = enforced;
        Duration left = attempt.timeLeft().orElse(null);
        deadline = left == null ? Timekeeper.NEVER : TIME.nanos() + left.toNanos();
        // An attempt is never told of less than a millisecond, even when there is nothing left.
        cut = left != null && left.toNanos() <= MILLISECOND;
    }

    /** The exchange that this thread is sending for, for hooks inside a transport. */
    public static @Nullable Exchange sending() {
        return SENDING.get();
    }

    public boolean isEnforced() {
        return enforced;
    }

    public boolean isLimited() {
        return deadline != Timekeeper.NEVER;
    }

    /** Lowers a transport's own timeout in milliseconds, where 0 means none, to the time left. */
    public int limit(int millis) {
        if (!isLimited()) {
            return millis;
        }
        long left = Math.max(1, (deadline - TIME.nanos()) / MILLISECOND + 1);
        return (int) Math.min(millis > 0 ? millis : Integer.MAX_VALUE, left);
    }

    /** Promises that a failure to connect cannot follow a request unless {@link #writing} has been called. */
    public void watchWrites() {
        watched = true;
    }

    public void writing() {
        written = true;
    }

    /** The request goes through {@code HttpURLConnection}, which follows no redirect if it streams and else resends. */
    public void usesUrlConnection(boolean streaming) {
        watched |= streaming;
        resendsDrops = !streaming;
    }

    /** How to break off the transport, where an interrupt or closing the response's body would not. */
    public void abortWith(Closeable abort) {
        connection = abort;
    }

    /** Runs the transport until it has the response's headers. Follow it with {@link #received}. */
    public <R> R send(Work<R, IOException> transport) throws IOException {
        if (cut) {
            throw timedOut();
        }
        Exchange outer = SENDING.get();
        SENDING.set(this);
        if (isLimited()) {
            startTimer();
        }
        try {
            R response = transport.run();
            written = true;
            return response;
        } catch (IOException | RuntimeException e) {
            written |= !watched;
            end();
            if (cut) {
                // Not its cause, or the interrupt would be taken for the caller's own.
                IOException timeout = timedOut();
                timeout.addSuppressed(e);
                throw timeout;
            }
            throw e;
        } finally {
            SENDING.set(outer);
            if (isLimited()) {
                releaseSender();
            }
        }
    }

    /** The time limit goes on over the response's body, until {@link #end}. */
    public void received(Closeable responseBody) {
        body = responseBody;
        if (cut) {
            abort();
        }
    }

    private void startTimer() {
        synchronized (this) {
            end();
            sender = Thread.currentThread();
        }
        // Outside the monitor: scheduling can wait for a lock, and a virtual thread would pin its carrier meanwhile.
        Timekeeper.Timer started = TIME.schedule(deadline - TIME.nanos(), this::cutOff);
        synchronized (this) {
            timer = started;
        }
    }

    private synchronized void cutOff() {
        cut = true;
        // A transport with its own way to abort writes bodies on this thread, where an interrupt could close a file.
        if (sender != null && !sender.isInterrupted() && (connection == null || !written)) {
            senderInterrupted = true;
            sender.interrupt();
        }
        TIME.execute(this::abort);
    }

    private synchronized void releaseSender() {
        sender = null;
        if (senderInterrupted) {
            senderInterrupted = false;
            Thread.interrupted();
        }
    }

    /** Breaks the transport off, without waiting for the rest of a body as closing a response would. */
    void abort() {
        Closeable open = connection != null ? connection : body;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException | RuntimeException alreadyBroken) {
            // That is all that was wanted.
        }
    }

    /** The response has been closed. */
    public synchronized void end() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    boolean isCut() {
        return cut;
    }

    boolean wroteNothing() {
        return !written;
    }

    /** Whether the time ran out before the transport could send anything. */
    boolean wasTooLate() {
        return cut && !written && !watched;
    }

    int resends(String method, Throwable error) {
        return resendsDrops ? HiddenResends.ofUrlConnection(error) : HiddenResends.ofJdkClient(method, error);
    }

    static IOException timedOut() {
        return new SocketTimeoutException("The attempt's time ran out");
    }
}
