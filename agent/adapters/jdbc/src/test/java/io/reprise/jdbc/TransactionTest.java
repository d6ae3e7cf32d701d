package io.reprise.jdbc;

import static io.reprise.jdbc.RepriseJdbc.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.decision.Reason;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.time.Timekeeper;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionTest extends Bank {
    @Test
    void theVictimOfADeadlockIsRepeatedFromItsStart() throws Exception {
        configure(agent -> agent.time(Timekeeper.system(), new Random(1)));
        CountDownLatch bothHoldALock = new CountDownLatch(2);
        FutureTask<Integer> other = new FutureTask<>(() -> transfer(2, 1, 30, bothHoldALock));
        new Thread(other).start();
        transfer(1, 2, 10, bothHoldALock);
        other.get();

        assertThat(runs.get()).isGreaterThan(2);
        assertThat(balance()).isEqualTo(120);
        assertThat(entries()).isEqualTo(2);
        assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    }

    private int transfer(int from, int to, int amount, CountDownLatch bothHoldALock) throws Exception {
        return transaction(bank, connection -> {
            runs.incrementAndGet();
            execute(connection, "insert into journal values (" + amount + ")");
            execute(connection, "update accounts set balance = balance - " + amount + " where id = " + from);
            bothHoldALock.countDown();
            bothHoldALock.await();
            return execute(connection, "update accounts set balance = balance + " + amount + " where id = " + to);
        });
    }

    @Test
    void aSerializationFailureAtCommitIsRepeated() throws Exception {
        transaction(bank, connection -> {
            connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            execute(connection, "select sum(balance) from accounts");
            withdraw(connection);
            if (runs.incrementAndGet() == 1) {
                DATABASE.execute("begin isolation level serializable; select sum(balance) from accounts;"
                        + " update accounts set balance = 0 where id = 2; commit");
            }
            return null;
        });
        assertThat(runs).hasValue(2);
        assertThat(balance()).isEqualTo(90);
    }

    @Test
    void aRepeatedBatchLosesNoRow() throws Exception {
        transaction(bank, connection -> {
            staleSnapshot(connection, 1);
            try (PreparedStatement batch =
                    connection.prepareStatement("update accounts set balance = balance + 1 where id = ?")) {
                for (int id : new int[] {2, 1, 2}) {
                    batch.setInt(1, id);
                    batch.addBatch();
                }
                return batch.executeBatch();
            }
        });
        assertThat(runs).hasValue(2);
        assertThat(DATABASE.number("select sum(balance) from accounts")).isEqualTo(203);
    }

    @Test
    void repeatsFollowTheCallersLayerAndTheTransactionsSlot() {
        assertThat(runsOfEndlessConflict()).isEqualTo(3);
        assertThat(lastEnding()).isEqualTo(Reason.RETRIES_USED_UP);
        configure(agent -> agent.layer(Layer.GATEWAY));
        assertThat(runsOfEndlessConflict()).isEqualTo(2);
        configure(agent -> agent.transactions("bank", policy -> policy.retries(0)));
        assertThat(runsOfEndlessConflict()).isEqualTo(1);
        configure(agent -> agent.defaultMode(Mode.OBSERVE));
        assertThat(runsOfEndlessConflict()).isEqualTo(1);
    }

    private int runsOfEndlessConflict() {
        runs.set(0);
        assertThatThrownBy(() -> transaction(bank, connection -> {
                    staleSnapshot(connection, 99);
                    return withdraw(connection);
                }))
                .hasFieldOrPropertyWithValue("SQLState", "40001");
        return runs.get();
    }

    @Test
    void anyOtherFailureRollsBackAndReachesTheCallerAsItIs() {
        IOException reset = new IOException("reset");
        assertThatThrownBy(() -> transaction(bank, connection -> {
                    runs.addAndGet(withdraw(connection));
                    throw reset;
                }))
                .isSameAs(reset);
        assertThat(runs).hasValue(1);
        assertThat(balance()).isEqualTo(100);
    }

    @Test
    void aCommitWhoseAnswerIsLostIsRepeatedByNobody() throws Exception {
        configure(agent -> agent.transactions(
                "bank", policy -> policy.idempotency(Idempotency.SAFE).retryOn("transient", "SQLException")));
        try (CuttingProxy proxy = new CuttingProxy(DATABASE.port(), "COMMIT")) {
            DataSource cut = RepriseJdbc.wrap(
                    reprise, "bank", DATABASE.through(proxy.port()).dataSource());
            assertThatThrownBy(() -> reprise.target("checkout").call(() -> transaction(cut, Bank::withdraw)))
                    .isInstanceOf(CommitOutcomeUnknownException.class);
        }
        assertThat(balance()).isEqualTo(90);
        assertThat(events).extracting("reason").containsExactly(Reason.OUTCOME_UNKNOWN, Reason.SPENT_BELOW);
    }

    @Test
    void aFrameworksCommitWhoseAnswerIsLostStopsTheRetriesAroundIt() throws Exception {
        try (CuttingProxy proxy = new CuttingProxy(DATABASE.port(), "COMMIT")) {
            bank = RepriseJdbc.wrap(
                    reprise, "bank", DATABASE.through(proxy.port()).dataSource());
            assertThatThrownBy(() -> reprise.target("checkout")
                    .call(() -> spring().execute(status ->
                            new JdbcTemplate(bank).update("update accounts set balance = balance - 10"))));
        }
        assertThat(balance()).isEqualTo(90);
        assertThat(lastEnding()).isEqualTo(Reason.SPENT_BELOW);
    }

    @Test
    void aCommitThatTheDatabaseRefusesIsNotCalledUnknown() {
        assertThatThrownBy(() -> transaction(
                        bank,
                        connection -> execute(
                                connection, "set constraints all deferred; insert into journal values (1), (1)")))
                .hasFieldOrPropertyWithValue("SQLState", "23505");
        assertThat(lastEnding()).isEqualTo(Reason.NOT_RETRYABLE);
    }

    @Test
    void aNestedTransactionIsRepeatedOnlyFromTheOutermostStart() throws Exception {
        transaction(bank, outer -> {
            staleSnapshot(outer, 1);
            execute(outer, "insert into journal values (1)");
            return transaction(bank, Bank::withdraw);
        });
        assertThat(runs).hasValue(2);
        assertThat(entries()).isEqualTo(1);
        assertThat(balance()).isEqualTo(90);
    }

    @Test
    void aNestedTransactionThatFailedHalfwayIsNeverCommitted() {
        assertThatThrownBy(() -> transaction(bank, outer -> {
                    assertThatThrownBy(() -> transaction(bank, inner -> withdraw(inner) / runs.get()))
                            .isInstanceOf(ArithmeticException.class);
                    return "carried on";
                }))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(balance()).isEqualTo(100);
    }

    @Test
    void aConflictThatTheWorkSwallowsIsStillRepeated() throws Exception {
        transaction(bank, connection -> {
            staleSnapshot(connection, 1);
            try {
                return withdraw(connection);
            } catch (SQLException swallowed) {
                return 0;
            }
        });
        assertThat(balance()).isEqualTo(90);
    }

    @Test
    void aTransactionThatTheDatabaseAbortedIsNeverReportedAsCommitted() throws Exception {
        assertThatThrownBy(() -> transaction(bank, connection -> {
                    assertThatThrownBy(() -> execute(connection, "select 1 / 0"));
                    return "carried on";
                }))
                .hasFieldOrPropertyWithValue("SQLState", "25P02");

        transaction(bank, connection -> {
            withdraw(connection);
            var savepoint = connection.setSavepoint();
            assertThatThrownBy(() -> execute(connection, "select 1 / 0"));
            connection.rollback(savepoint);
            return "recovered";
        });
        assertThat(balance()).isEqualTo(90);
    }

    @Test
    void workThatCommittedSomethingIsNotRepeated() {
        TransactionWork<Object, SQLException> conflict = connection -> {
            staleSnapshot(connection, 99);
            return withdraw(connection);
        };
        assertThatThrownBy(() -> transaction(bank, connection -> {
            execute(connection, "insert into journal values (1)");
            connection.commit();
            return conflict.run(connection);
        }));
        assertThat(lastEnding()).isEqualTo(Reason.UNSAFE_TO_REPEAT);
        assertThatThrownBy(() -> transaction(bank, connection -> {
            new JdbcTemplate(bank).update("insert into journal values (2)");
            return conflict.run(connection);
        }));
        assertThat(lastEnding()).isEqualTo(Reason.UNSAFE_TO_REPEAT);
        assertThat(runs).hasValue(2);
    }

    @Test
    void aFrameworksTransactionIsRepeatedThroughItsExceptions() {
        transaction(
                bank,
                () -> spring().execute(status -> {
                    staleSnapshotUnderSpring();
                    return new JdbcTemplate(bank).update("update accounts set balance = balance - 10 where id = 1");
                }));
        assertThat(runs).hasValue(2);
        assertThat(balance()).isEqualTo(90);
    }

    @Test
    void workInsideAFrameworksOpenTransactionIsNotRepeated() {
        AtomicInteger inner = new AtomicInteger();
        assertThatThrownBy(() -> spring().execute(status -> {
                    staleSnapshotUnderSpring();
                    return transaction(bank, () -> {
                        inner.incrementAndGet();
                        return new JdbcTemplate(bank).update("update accounts set balance = 0");
                    });
                }))
                .isInstanceOf(ConcurrencyFailureException.class);
        assertThat(inner).hasValue(1);
    }

    private TransactionTemplate spring() {
        return new TransactionTemplate(new DataSourceTransactionManager(bank));
    }

    private void staleSnapshotUnderSpring() {
        try {
            staleSnapshot(DataSourceUtils.getConnection(bank), 1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void theConnectionGoesBackAsItCameEvenToAPoolThatResetsNothing() throws Exception {
        try (Connection only = DATABASE.dataSource().getConnection()) {
            transaction(RepriseJdbc.wrap(reprise, "bank", new SingleConnectionDataSource(only, true)), connection -> {
                staleSnapshot(connection, 1);
                return withdraw(connection);
            });
            assertThat(only.getAutoCommit()).isTrue();
        }
        assertThat(balance()).isEqualTo(90);
    }

    @Test
    void aDataSourceThatWasNotWrappedIsRefused() {
        assertThatThrownBy(() -> transaction(pool, Bank::withdraw)).hasMessageContaining("RepriseJdbc.wrap");
    }
}
