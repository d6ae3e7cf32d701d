package io.reprise.jdbc;

import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a transaction has done, on every wrapped connection that its thread used. The attempt may be
 * repeated only if each statement was in a transaction that it both began and rolled back.
 */
final class Ledger implements AutoCloseable {
    private static final ThreadLocal<@Nullable Ledger> CURRENT = new ThreadLocal<>();

    private final @Nullable Ledger outer = CURRENT.get();
    private int open;
    private boolean lasting;
    private boolean unanswered;
    private @Nullable OwnTransaction transaction;

    private Ledger() {}

    /** Until it is closed, it is this thread's. */
    static Ledger start() {
        Ledger ledger = new Ledger();
        CURRENT.set(ledger);
        return ledger;
    }

    static @Nullable Ledger current() {
        return CURRENT.get();
    }

    /** The transaction that this thread is running on a data source, if there is one. */
    static @Nullable OwnTransaction transactionOn(CountingDataSource source) {
        for (Ledger ledger = CURRENT.get(); ledger != null; ledger = ledger.outer) {
            if (ledger.transaction != null && ledger.transaction.isOn(source)) {
                return ledger.transaction;
            }
        }
        return null;
    }

    void offerToJoin(OwnTransaction own) {
        transaction = own;
    }

    void begin() {
        open++;
    }

    void end(boolean committed) {
        open--;
        lasting |= committed;
    }

    /** A statement committed by itself, or was part of a transaction that began outside the attempt. */
    void cannotUndo() {
        lasting = true;
    }

    void commitUnanswered() {
        lasting = true;
        unanswered = true;
    }

    boolean isUndone() {
        return open == 0 && !lasting;
    }

    boolean hasUnansweredCommit() {
        return unanswered;
    }

    @Override
    public void close() {
        CURRENT.set(outer);
        if (outer != null) {
            outer.lasting |= !isUndone();
            outer.unanswered |= unanswered;
        }
    }
}
