package io.reprise.server.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.cli.Cli;
import io.reprise.server.Api;
import io.reprise.server.access.Role;
import io.restassured.RestAssured;
import io.restassured.path.json.JsonPath;
import io.restassured.specification.RequestSpecification;
import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
class BackupTest {
    @Inject
    Schemas schemas;

    private Path file;

    @BeforeEach
    void takeBackup(@TempDir Path directory) {
        file = directory.resolve("backup.gz");
        Api.apply("""
                services: {backed-up: {calls: {stock: {retries: 1}}}}
                receivers: {backed-up: {url: "http://127.0.0.1:9/a-secret-path"}}
                """);
        assertThat(run(Role.ADMIN, "backup")).startsWith("0 Wrote");
    }

    /** The exit status, then all that was printed. */
    private String run(Role role, String... command) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        String token = role == Role.ADMIN ? Api.ADMIN_TOKEN : Api.issue(role).getString("secret");
        String[] arguments = Arrays.copyOf(command, command.length + 1);
        arguments[command.length] = file.toString();
        int status = new Cli(
                        Map.of("REPRISE_URL", "http://127.0.0.1:" + RestAssured.port, "REPRISE_TOKEN", token),
                        InputStream.nullInputStream(),
                        out,
                        out)
                .run(arguments);
        return status + " " + printed.toString(UTF_8);
    }

    private static String export() {
        return Api.as(Role.ADMIN).get("/api/v1/export").asString();
    }

    private static List<String> latestRevision() {
        return Api.as(Role.ADMIN).get("/api/v1/revisions?limit=1").jsonPath().getList("revision.number", String.class);
    }

    static String text(Path backup) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(backup))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private byte[] rewritten(UnaryOperator<String> change) throws IOException {
        return gzip(change.apply(text(file)).getBytes(UTF_8));
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    @Test
    void aRestoreUndoesEverythingSinceAndTheServerCarriesOn() throws IOException {
        String before = export();
        List<String> revision = latestRevision();
        int later = Api.apply("services: {backed-up: {calls: {stock: {retries: 2}}}, after-backup: {}}");
        String laterToken = Api.issue(Role.VIEWER).getString("secret");

        assertThat(run(Role.ADMIN, "restore")).startsWith("1 ").contains("--overwrite");
        assertThat(export()).contains("after-backup");
        assertThat(run(Role.ADMIN, "restore", "--overwrite")).startsWith("0 Restored");

        assertThat(latestRevision()).isEqualTo(revision);
        Api.withToken(laterToken).get("/api/v1/export").then().statusCode(401);
        assertThat(Api.as(Role.ADMIN)
                        .get("/api/v1/audit?kind=backup&limit=2")
                        .jsonPath()
                        .getList("subject"))
                .containsExactly("restore", "backup");
        assertThat(text(file)).contains("a-secret-path");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(export()).isEqualTo(before);
        assertThat(Api.apply("services: {after-restore: {}}")).isEqualTo(later);
    }

    private static RequestSpecification inSession(String cookie) {
        return RestAssured.given().cookie("reprise_session", cookie).header("X-Requested-With", "test");
    }

    private static String signIn() {
        return Api.as(Role.ADMIN)
                .body(Map.of("token", Api.ADMIN_TOKEN))
                .post("/api/v1/session")
                .cookie("reprise_session");
    }

    @Test
    void whatWasRevokedAfterTheBackupStaysRevoked() {
        JsonPath revoked = Api.issue(Role.VIEWER);
        String kept = Api.issue(Role.VIEWER).getString("secret");
        String signedOut = signIn();
        String signedIn = signIn();
        assertThat(run(Role.ADMIN, "backup", "--overwrite")).startsWith("0 ");
        Api.as(Role.ADMIN)
                .delete("/api/v1/tokens/" + revoked.getString("token.id"))
                .then()
                .statusCode(204);
        inSession(signedOut).delete("/api/v1/session").then().statusCode(204);

        for (int restores = 0; restores < 2; restores++) {
            assertThat(run(Role.ADMIN, "restore", "--overwrite")).startsWith("0 ");

            Api.withToken(revoked.getString("secret"))
                    .get("/api/v1/session")
                    .then()
                    .statusCode(401);
            inSession(signedOut).get("/api/v1/session").then().statusCode(401);
            Api.withToken(kept).get("/api/v1/session").then().statusCode(200);
            inSession(signedIn).get("/api/v1/session").then().statusCode(200);
        }
    }

    @Test
    void onlyAnAdminMayAndNoFileIsReplacedUnasked() throws IOException {
        byte[] first = Files.readAllBytes(file);

        assertThat(run(Role.ADMIN, "backup")).startsWith("1 ").contains("--overwrite");
        assertThat(run(Role.EDITOR, "backup", "--overwrite")).startsWith("1 ").contains("admin");
        assertThat(run(Role.EDITOR, "restore", "--overwrite")).startsWith("1 ").contains("admin");

        assertThat(file).hasBinaryContent(first);
        assertThat(file.getParent().toFile().list()).hasSize(1);
    }

    @Test
    void aBackupThatWasUnpackedOrPackedAgainIsRestored() throws IOException {
        String before = export();

        for (byte[] form : List.of(text(file).getBytes(UTF_8), gzip(Files.readAllBytes(file)))) {
            Api.apply("services: {to-be-undone: {}}");
            Files.write(file, form);
            assertThat(run(Role.ADMIN, "restore", "--overwrite")).startsWith("0 Restored");
            assertThat(export()).isEqualTo(before);
        }
    }

    @Test
    void aFlawedBackupIsRefusedAndChangesNothing() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        byte[] unpacked = text(file).getBytes(UTF_8);
        byte[] flipped = whole.clone();
        flipped[whole.length - 6] ^= 1;
        List<Map.Entry<String, byte[]>> flaws = List.of(
                Map.entry("is empty", new byte[0]),
                Map.entry("reprise apply", export().getBytes(UTF_8)),
                // The parser takes this for UTF-32.
                Map.entry("not a Reprise backup", gzip("\0\0\0 ftypisom".getBytes(UTF_8))),
                Map.entry("cut short", Arrays.copyOf(whole, 20)),
                Map.entry("cut short", Arrays.copyOf(unpacked, unpacked.length / 2)),
                Map.entry("cut short", Arrays.copyOf(whole, whole.length / 2)),
                Map.entry("cut short", Arrays.copyOf(whole, whole.length - 1)),
                Map.entry("cut short", rewritten(text -> text.replace("\"end\"\n", ""))),
                Map.entry("damaged", flipped),
                Map.entry("does not have", rewritten(text -> text.replace("\"table\":\"pause\"", "\"table\":\"x\""))),
                Map.entry("Upgrade", rewritten(text -> text.replaceFirst("\"schema\":\"", "\"schema\":\"99"))),
                // Only the database can find this, once most tables have been replaced.
                Map.entry(
                        "refused a row",
                        rewritten(text -> text.replaceFirst("(\"table\":\"token\".*\n)(.*\n)", "$1$2$2"))));
        Api.apply("services: {not-to-be-lost-" + UUID.randomUUID() + ": {}}");
        List<String> revision = latestRevision();

        for (Map.Entry<String, byte[]> flaw : flaws) {
            Files.write(file, flaw.getValue());
            assertThat(run(Role.ADMIN, "restore", "--overwrite"))
                    .startsWith("1 ")
                    .contains(flaw.getKey(), "Nothing was changed");
            assertThat(latestRevision()).isEqualTo(revision);
        }
    }

    @Test
    void aBackupOfAnOlderSchemaIsMigrated() throws Exception {
        Path older = file.resolveSibling("older.gz");
        JdbcDataSource early = new JdbcDataSource();
        early.setURL("jdbc:h2:mem:" + UUID.randomUUID());
        try (Connection connection = early.getConnection();
                Statement statement = connection.createStatement()) {
            schemas.migrate(early, "3");
            statement.execute("insert into declaration values ('from-long-ago', '', 'gateway')");
            BackupWriter.write(connection, "3", Instant.EPOCH, Files.newOutputStream(older));
        }

        BackupFile upgraded = schemas.upToDate(BackupFile.open(older), file.getParent());

        assertThat(upgraded.schema()).isEqualTo(schemas.current());
        assertThat(text(older)).doesNotContain("\"table\":\"canary\"");
        assertThat(text(upgraded.path())).contains("\"table\":\"canary\"", "[\"from-long-ago\",\"\",\"gateway\"]");
    }
}
