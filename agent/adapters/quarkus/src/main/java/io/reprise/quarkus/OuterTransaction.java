package io.reprise.quarkus;

import io.quarkus.arc.Arc;
import io.reprise.decision.Throwables;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The transaction that an annotated method's caller is in. Only its owner can repeat it, from its start. */
record OuterTransaction(Transaction transaction) {
    static @Nullable OuterTransaction current() {
        TransactionManager manager =
                Arc.container().instance(TransactionManager.class).get();
        try {
            Transaction transaction = manager == null ? null : manager.getTransaction();
            return transaction == null ? null : new OuterTransaction(transaction);
        } catch (SystemException broken) {
            // The method meets the same fault if it needs a transaction.
            return null;
        }
    }

    /** Whether its earlier work may be gone, so that a retry within it would keep only the last part. */
    boolean isSpoiltBy(Throwable error) {
        try {
            int status = transaction.getStatus();
            return (status != Status.STATUS_ACTIVE && status != Status.STATUS_COMMITTED)
                    || Throwables.withCauses(error).stream().anyMatch(SQLException.class::isInstance);
        } catch (SystemException unknown) {
            return true;
        }
    }
}
