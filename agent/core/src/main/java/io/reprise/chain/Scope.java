package io.reprise.chain;

import io.reprise.decision.Throwables;
import io.reprise.time.Timekeeper;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What calls are made on behalf of: an inbound request, or an attempt of an enclosing call. It hands them the retry
 * mark and the deadline, and collects from them what must travel back up. An ended scope has no effect of its own.
 */
public final class Scope {
    private static final AtomicIntegerFieldUpdater<Scope> WRITES =
            AtomicIntegerFieldUpdater.newUpdater(Scope.class, "writes");

    /** Of calls made side by side, any one's exception may be the one that escapes. */
    private static final int MOST_ERRORS = 32;

    private final boolean retry;
    private final long deadline;
    private final List<Scope> sharers;
    private volatile @Nullable Scope parent;
    private volatile boolean ended;
    private volatile boolean spent;
    private volatile int writes;
    private List<Throwable> retryableErrors = List.of();

    /** The deadline is on the {@link Timekeeper#nanos()} scale. */
    public Scope(@Nullable Scope parent, boolean retry, long deadline) {
        this(parent, retry, deadline, List.of());
    }

    /** A scope for work done on behalf of several others. It hands nothing down, and passes everything up to each. */
    static Scope sharedBy(List<Scope> sharers) {
        return new Scope(null, false, Timekeeper.NEVER, sharers);
    }

    private Scope(@Nullable Scope parent, boolean retry, long deadline, List<Scope> sharers) {
        this.sharers = sharers;
        this.parent = parent;
        this.retry = retry;
        this.deadline = deadline;
    }

    private static @Nullable Scope live(@Nullable Scope from) {
        Scope scope = from;
        while (scope != null && scope.ended) {
            scope = scope.parent;
        }
        return scope;
    }

    @Nullable
    Scope parent() {
        return parent;
    }

    Scope outermost() {
        Scope outer = this;
        for (Scope scope = parent; scope != null; scope = scope.parent) {
            outer = scope;
        }
        return outer;
    }

    public boolean isRetry() {
        for (Scope scope = live(this); scope != null; scope = live(scope.parent)) {
            if (scope.retry) {
                return true;
            }
        }
        return false;
    }

    public long deadline() {
        long earliest = Timekeeper.NEVER;
        for (Scope scope = live(this); scope != null; scope = live(scope.parent)) {
            earliest = Math.min(earliest, scope.deadline);
        }
        return earliest;
    }

    /** A call has failed in a way that another try from above would not help. */
    public void markSpent() {
        Scope scope = live(this);
        if (scope != null) {
            scope.spent = true;
            scope.sharers.forEach(Scope::markSpent);
        }
    }

    /**
     * Counts a write that repeating this scope's work would duplicate: 1 as it starts, and -1 if it then proves never to
     * have been sent. Every enclosing scope is told, since repeating any of them repeats the write.
     */
    public void countWrite(int change) {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            WRITES.addAndGet(scope, change);
            scope.sharers.forEach(sharer -> sharer.countWrite(change));
        }
    }

    /** Whether a failure of this scope's work must be passed on without retrying. */
    public boolean isSpent() {
        return spent || writes > 0;
    }

    boolean mayHaveWritten() {
        return writes > 0;
    }

    /** A call has ended with an exception that was worth retrying. */
    public void noteRetryable(Throwable error) {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            scope.remember(error);
            scope.sharers.forEach(sharer -> sharer.noteRetryable(error));
        }
    }

    private synchronized void remember(Throwable error) {
        retryableErrors = Stream.concat(Stream.of(error), retryableErrors.stream())
                .limit(MOST_ERRORS)
                .toList();
    }

    private synchronized List<Throwable> remembered() {
        return retryableErrors;
    }

    boolean isRetryable(Throwable uncaught) {
        return !Collections.disjoint(remembered(), Throwables.withCauses(uncaught));
    }

    public void end() {
        // Skipping ended ancestors keeps a task that reschedules itself from growing a chain for ever.
        Scope outer = parent;
        if (outer != null && outer.ended) {
            parent = live(outer);
        }
        ended = true;
    }
}
