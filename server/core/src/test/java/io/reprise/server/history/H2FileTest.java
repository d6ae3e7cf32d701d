package io.reprise.server.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2FileTest {
    private static final int SAVES = 200;

    @TempDir
    Path disk;

    @Test
    void rowsThatStayDoNotKeepTheSpaceOfThoseWrittenBesideThem() throws Exception {
        assertThat(bytesAfterSaves("compacted", true)).isLessThan(bytesAfterSaves("left", false) / 2);
    }

    private long bytesAfterSaves(String name, boolean compacting) throws Exception {
        JdbcDataSource database = new JdbcDataSource();
        database.setURL("jdbc:h2:file:" + disk.resolve(name) + H2File.SETTINGS + ";RETENTION_TIME=0");
        try (Connection connection = database.getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute("create table kept (content bytea); create table passing (content bytea)");
            connection.setAutoCommit(false);
            for (int save = 0; save < SAVES; save++) {
                sql.execute("delete from passing; insert into passing values (secure_rand(200000))");
                sql.execute("insert into kept values (secure_rand(20000))");
                connection.commit();
                if (compacting) {
                    H2File.compact(database);
                }
            }
            try (ResultSet kept = sql.executeQuery("select sum(octet_length(content)) from kept")) {
                assertThat(kept.next()).isTrue();
                assertThat(kept.getInt(1)).isEqualTo(SAVES * 20_000);
            }
            return Files.size(disk.resolve(name + ".mv.db"));
        }
    }
}
