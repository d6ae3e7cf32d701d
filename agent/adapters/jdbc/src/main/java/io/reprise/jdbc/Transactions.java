package io.reprise.jdbc;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Intent;
import io.reprise.engine.Judge;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Runs a whole transaction as one call, and tells the engine what each failed attempt has left behind. */
final class Transactions<T extends @Nullable Object> implements Judge<T> {
    private @Nullable Ledger last;

    private Transactions() {}

    @SuppressWarnings("unchecked") // The work throws only these two, which the engine's one type cannot name.
    static <T extends @Nullable Object, E extends Exception> T own(
            CountingDataSource source, TransactionWork<T, E> work) throws SQLException, E {
        OwnTransaction outer = Ledger.transactionOn(source);
        if (outer != null) {
            return outer.join(work);
        }
        try {
            return Transactions.<T, Exception>repeat(source, ledger -> {
                OwnTransaction transaction = new OwnTransaction(source);
                ledger.offerToJoin(transaction);
                return transaction.run(work);
            });
        } catch (Exception e) {
            throw (E) e;
        }
    }

    static <T extends @Nullable Object, E extends Exception> T repeat(CountingDataSource source, Body<T, E> body)
            throws E {
        Transactions<T> call = new Transactions<>();
        return source.transactions.<T, E>run(Intent.REPEATABLE, call, attempt -> {
            try (Ledger ledger = Ledger.start()) {
                call.last = ledger;
                return body.run(ledger);
            }
        });
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        Failure failure = SqlErrors.classify(error);
        if (last == null || last.hasUnansweredCommit()) {
            return failure.outcomeUnknown();
        }
        if (!SqlErrors.isConflict(error)) {
            return failure.oneShot();
        }
        return last.isUndone() ? failure.vouchedFor() : failure.vouchedFor().oneShot();
    }

    interface Body<T extends @Nullable Object, E extends Exception> {
        T run(Ledger ledger) throws E;
    }
}
