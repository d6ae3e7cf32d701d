package io.reprise.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlErrorsTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "MySQL deadlock, 40001, 1213, true",
        "MariaDB changed record, HY000, 1020, true",
        "Oracle deadlock, 61000, 60, true",
        "Oracle serialization, 72000, 8177, true",
        "SQL Server deadlock, 40001, 1205, true",
        "SQL Server snapshot, S0002, 3960, true",
        "Oracle busy resource, 61000, 54, false",
        "another vendor's 60, HY000, 60, false",
        "completion unknown, 40003, 0, false",
        "no state, , 0, false"
    })
    void conflictsAreFoundUnderWrappersAndInBatches(String name, String state, int code, boolean conflict) {
        SQLException batch = new SQLException("batch");
        batch.setNextException(new SQLException(name, state, code));
        assertThat(SqlErrors.isConflict(new RuntimeException(new IllegalStateException(batch))))
                .isEqualTo(conflict);
    }

    @Test
    void aRealConflictOnH2IsOne() throws Exception {
        try (Connection one = DriverManager.getConnection("jdbc:h2:mem:conflict");
                Connection other = DriverManager.getConnection("jdbc:h2:mem:conflict")) {
            Bank.execute(other, "create table accounts (id int primary key, balance int) as select 1, 100");
            one.setAutoCommit(false);
            one.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            Bank.execute(one, "select * from accounts");
            Bank.withdraw(other);
            assertThatThrownBy(() -> Bank.withdraw(one)).matches(SqlErrors::isConflict);
        }
    }
}
