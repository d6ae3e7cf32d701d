package io.reprise.server.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.reprise.fixtures.postgres.Database;
import io.reprise.fixtures.postgres.Postgres;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreflightTest {
    private static final String SECRET = "hunter2";

    private static String problem(String url, String user, String password) {
        String problem =
                Preflight.problem(Storage.postgres(url, user, password)).orElse("none");
        assertThat(problem).hasLineCount(1).doesNotContain(SECRET);
        return problem;
    }

    @Test
    void takesAUrlAsJdbcOrPsqlWritesIt() {
        Database database = Postgres.shared().newDatabase();
        database.execute("create role plus login password 'a+b@c' superuser");
        String place = "127.0.0.1:" + database.port() + "/" + database.name();

        assertThat(problem(database.url(), database.user(), database.password()))
                .isEqualTo("none");
        assertThat(problem("postgres://plus:a+b%40c@" + place, "", "")).isEqualTo("none");
        assertThat(problem("jdbc:postgresql://" + place + "?user=plus&password=a%2Bb@c", "", ""))
                .isEqualTo("none");
    }

    @Test
    void saysInOneLineWhatToChangeAndNeverShowsThePassword() throws Exception {
        Database database = Postgres.shared().newDatabase();
        database.execute("create role guest login password '" + SECRET + "'");
        database.execute("revoke create on schema public from public");
        database.execute("create database latin encoding 'LATIN1' template template0");

        assertThat(problem(database.url() + "?password=" + SECRET, database.user(), ""))
                .contains("refused the sign-in", "REPRISE_DB_PASSWORD");
        assertThat(problem(database.url() + "x", "guest", SECRET)).contains("no such database");
        assertThat(problem(database.url(), "guest", SECRET)).contains("lets guest create no tables");
        assertThat(problem(database.url().replace(database.name(), "latin"), "guest", SECRET))
                .contains("LATIN1");
        database.execute("create table orders (id integer)");
        assertThat(problem(database.url(), database.user(), database.password()))
                .contains("another program's tables");
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            assertThat(problem(database.through(notListening.getLocalPort()).url(), "guest", SECRET))
                    .contains("cannot be reached", "127.0.0.1:" + notListening.getLocalPort());
        }
    }

    @Test
    void aDatabaseThatALaterVersionMigratedIsRefused(@TempDir Path data) throws Exception {
        Database database = Postgres.shared().newDatabase();
        for (Storage storage : List.of(
                Storage.embedded(data), Storage.postgres(database.url(), database.user(), database.password()))) {
            try (Connection connection = storage.open(Map.of());
                    Statement sql = connection.createStatement()) {
                sql.execute("""
                        create table "flyway_schema_history" ("installed_rank" int, "version" text, "type" varchar, "script" text);
                        insert into "flyway_schema_history" values (-1, null, 'TABLE', ''), (1, '1', 'SQL', 'V1__access.sql')
                        """);
                assertThat(Preflight.problem(storage)).isEmpty();

                sql.execute("insert into \"flyway_schema_history\" values (2, '999', 'SQL', 'V999__later.sql')");
                assertThat(Preflight.problem(storage).orElseThrow())
                        .hasLineCount(1)
                        .contains("A later version", "version 999");
            }
        }
    }

    @Test
    void aUrlThatCannotBeReadIsNotRepeated() {
        for (String url : List.of(
                "jdbc:mysql://127.0.0.1/reprise?password=" + SECRET,
                "jdbc:postgresql://127.0.0.1?password=" + SECRET,
                "jdbc:postgresql://127.0.0.1/reprise;password=" + SECRET,
                "postgres://ada:" + SECRET + "%@127.0.0.1/reprise",
                "postgres://ada:" + SECRET + "@127.0.0.1:99999/reprise")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Storage.postgres(url, "", ""))
                    .withMessageContaining("REPRISE_DB_URL")
                    .withMessageNotContaining(SECRET);
        }
    }

    @Test
    void aDamagedEmbeddedDatabaseIsLeftAsItIs(@TempDir Path data) throws Exception {
        String damage = "not a database ".repeat(1000);
        Path file = Files.writeString(data.resolve("reprise.mv.db"), damage);

        assertThat(Preflight.problem(Storage.embedded(data)).orElseThrow())
                .hasLineCount(1)
                .contains("restore a backup");
        assertThat(file).hasContent(damage);
    }
}
