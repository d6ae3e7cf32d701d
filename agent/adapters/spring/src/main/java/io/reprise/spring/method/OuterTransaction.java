package io.reprise.spring.method;

import io.reprise.decision.Throwables;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.support.ResourceHolderSupport;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The transaction that an annotated method's caller is in. Only its owner can repeat it, from its start. */
record OuterTransaction(List<Object> resources) {
    static @Nullable OuterTransaction current() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                ? new OuterTransaction(List.copyOf(
                        TransactionSynchronizationManager.getResourceMap().values()))
                : null;
    }

    /** Whether its earlier work may be gone, so that a retry within it would keep only the last part. */
    boolean isSpoiltBy(Throwable error) {
        return resources.stream().anyMatch(each -> each instanceof ResourceHolderSupport held && held.isRollbackOnly())
                || Throwables.withCauses(error).stream()
                        .anyMatch(each -> each instanceof SQLException || each instanceof DataAccessException);
    }
}
