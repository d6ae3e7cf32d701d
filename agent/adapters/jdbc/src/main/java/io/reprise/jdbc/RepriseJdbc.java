package io.reprise.jdbc;

import io.reprise.Reprise;
import io.reprise.call.Work;
import io.reprise.engine.Target;
import io.reprise.policy.Layer;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Puts a database under Reprise.
 *
 * <pre>{@code
 * DataSource orders = RepriseJdbc.wrap(reprise, "orders-db", pool);
 * long id = RepriseJdbc.transaction(orders, connection -> insertOrder(connection, order));
 * }</pre>
 */
public final class RepriseJdbc {
    private RepriseJdbc() {}

    /** A data source whose statements are calls to {@code target}, which is declared a database. None is retried. */
    public static DataSource wrap(Reprise reprise, String target, DataSource pool) {
        Target database = reprise.engine().target(target);
        database.declare(Layer.DATABASE);
        return new CountingDataSource(database, pool instanceof CountingDataSource wrapped ? wrapped.pool : pool);
    }

    /**
     * Runs work in a transaction and commits it. After a deadlock or serialization failure it rolls back and runs all
     * the work again, on a connection taken afresh. Inside another such transaction it joins that one instead.
     *
     * @param source made by {@link #wrap}
     * @throws CommitOutcomeUnknownException if the commit got no answer
     */
    public static <T extends @Nullable Object, E extends Exception> T transaction(
            DataSource source, TransactionWork<T, E> work) throws SQLException, E {
        return Transactions.own(counting(source), work);
    }

    /**
     * Like {@link #transaction(DataSource, TransactionWork)}, for work that begins and ends its transaction itself, as
     * JPA and Spring's {@code TransactionTemplate} do. It is repeated only if it rolled back all that it did.
     */
    public static <T extends @Nullable Object, E extends Exception> T transaction(DataSource source, Work<T, E> work)
            throws E {
        CountingDataSource database = counting(source);
        // Inside another it may have joined that one's transaction, so only the outermost can repeat it.
        return Ledger.current() != null ? work.run() : Transactions.repeat(database, ledger -> work.run());
    }

    private static CountingDataSource counting(DataSource source) {
        try {
            return source.unwrap(CountingDataSource.class);
        } catch (SQLException e) {
            throw new IllegalArgumentException("transaction needs a DataSource made by RepriseJdbc.wrap", e);
        }
    }
}
