package io.reprise.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.reprise.decision.Reason;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Layer;
import io.reprise.snapshot.Declaration;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;

class StatementTest extends Bank {
    @Test
    void theTargetIsDeclaredADatabaseAndEachExecutionIsCountedOnce() throws Exception {
        try (Connection connection = RepriseJdbc.wrap(reprise, "bank", bank).getConnection();
                var query = connection.prepareStatement("select 1");
                var procedure = connection.prepareCall("{call now()}")) {
            query.executeQuery().close();
            query.executeQuery().close();
            procedure.execute();
            assertThatThrownBy(() -> execute(connection, "select 1 / 0")).isInstanceOf(SQLException.class);
        }
        assertThat(reprise.engine().declarations()).containsExactly(new Declaration("bank", Layer.DATABASE));
        Counts counts = reprise.engine().drain().get(0).counts();
        assertThat(counts.get(Counter.CALLS)).isEqualTo(4);
        assertThat(counts.get(Counter.ATTEMPTS)).isEqualTo(4);
    }

    @Test
    void noPolicyMakesAStatementRunTwice() throws Exception {
        configure(agent -> agent.policy(
                "bank",
                policy -> policy.retries(2).idempotency(Idempotency.SAFE).retryOn("SQLException")));
        reprise.target("bank").layer(Layer.SERVICE);
        DATABASE.execute("create sequence executions");
        try (Connection connection = bank.getConnection()) {
            assertThatThrownBy(() -> execute(connection, "select 1 / (nextval('executions') * 0)"));
        }
        assertThat(DATABASE.number("select last_value from executions")).isEqualTo(1);
        assertThat(lastEnding()).isEqualTo(Reason.UNSAFE_TO_REPEAT);
    }

    @Test
    void aWriteWhoseAnswerIsLostEndsAsOutcomeUnknown() throws Exception {
        try (CuttingProxy proxy = new CuttingProxy(DATABASE.port(), "UPDATE 1");
                Connection connection = RepriseJdbc.wrap(
                                reprise, "bank", DATABASE.through(proxy.port()).dataSource())
                        .getConnection()) {
            assertThatThrownBy(() -> withdraw(connection)).hasFieldOrPropertyWithValue("SQLState", "08006");
        }
        assertThat(lastEnding()).isEqualTo(Reason.OUTCOME_UNKNOWN);
        assertThat(balance()).isEqualTo(90);
    }

    @Test
    void aTimeoutInThePolicyCutsAStatementAndLeavesItsOwnSettingAlone() throws Exception {
        configure(agent -> agent.policy("bank", policy -> policy.attemptTimeout(Duration.ofMillis(100))));
        try (Connection connection = bank.getConnection();
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(60);
            assertThatThrownBy(() -> statement.execute("select pg_sleep(20)"))
                    .hasFieldOrPropertyWithValue("SQLState", "57014");
            assertThat(statement.getQueryTimeout()).isEqualTo(60);
        }
        assertThat(events).extracting("cause").containsExactly("timeout");
    }

    @Test
    void wrappersBehaveLikeWhatTheyWrap() throws Exception {
        assertThat(bank.unwrap(HikariDataSource.class)).isSameAs(pool);
        try (Connection connection = bank.getConnection();
                Statement statement = connection.createStatement()) {
            assertThat(statement.getConnection().equals(connection)).isTrue();
            assertThat(connection.unwrap(Connection.class)).isSameAs(connection);
            assertThat(connection.unwrap(PGConnection.class).getBackendPID()).isPositive();
        }
        ((AutoCloseable) bank).close();
        assertThat(pool.isClosed()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "insert into receipts values (1) returning id, INSERT 0 1, true",
        "' Select count(*) from receipts', SELECT 1, false"
    })
    void aQueryWhoseAnswerIsLostIsAReadOnlyIfItIsASelect(String sql, String answer, boolean unknown) throws Exception {
        DATABASE.execute("create table if not exists receipts (id int)");
        try (CuttingProxy proxy = new CuttingProxy(DATABASE.port(), answer);
                Connection connection = RepriseJdbc.wrap(
                                reprise, "bank", DATABASE.through(proxy.port()).dataSource())
                        .getConnection();
                var query = connection.prepareStatement(sql)) {
            assertThatThrownBy(query::executeQuery).hasFieldOrPropertyWithValue("SQLState", "08006");
        }
        assertThat(lastEnding() == Reason.OUTCOME_UNKNOWN).isEqualTo(unknown);
    }
}
