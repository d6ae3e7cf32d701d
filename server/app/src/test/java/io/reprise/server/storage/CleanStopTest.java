package io.reprise.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CleanStopTest {
    /** Makes H2 reuse space at once, as it does in a server after 45 s. */
    private static final Map<String, String> AGED = Map.of("RETENTION_TIME", "0");

    @Test
    void closingAFileWhoseSpaceWasReusedLosesNothing(@TempDir Path disk) throws Exception {
        for (int tables = 1; tables <= 20; tables++) {
            Storage storage = Storage.embedded(disk.resolve("data-" + tables));
            try (Connection connection = storage.open(AGED);
                    Statement sql = connection.createStatement()) {
                for (int table = 0; table < tables; table++) {
                    sql.execute("create table t" + table + " (a bigint, b varchar(9), primary key (a, b))");
                }
            }
            try (Connection connection = storage.open(Map.of());
                    Statement sql = connection.createStatement();
                    ResultSet found = sql.executeQuery(
                            "select count(*) from information_schema.tables where table_schema = 'PUBLIC'")) {
                assertThat(found.next()).isTrue();
                assertThat(found.getInt(1)).isEqualTo(tables);
            }
        }
    }
}
