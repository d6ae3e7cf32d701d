package io.reprise.bench.faults;

import io.reprise.fixtures.postgres.Database;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;

/** A database that goes back in time, under agents that hold a later revision. */
final class Restores {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Restores() {}

    static void fromABackup(Rig rig, Findings findings) throws Exception {
        Rig.Saved old = rig.requireCurrent();
        byte[] backup = post(rig, "backup", new byte[0]);
        moveOn(rig);
        long start = System.nanoTime();
        post(rig, "restore?overwrite=true", backup);
        findings.figure("restoreSeconds", Waits.secondsSince(start));
        requireBackAt(old, rig, findings);
    }

    /** Behind the server's back: H2's file is put back, or PostgreSQL returns as it was, as a replica that lagged does. */
    static void fromACopy(Rig rig, Findings findings) throws Exception {
        Rig.Saved old = rig.requireCurrent();
        if (rig.isEmbedded()) {
            Path file = rig.node().data.resolve("reprise.mv.db");
            rig.node().close();
            Path copy = Files.copy(file, rig.directory.resolve("copy"));
            rig.node().start();
            moveOn(rig);
            rig.node().close();
            Files.move(copy, file, StandardCopyOption.REPLACE_EXISTING);
            rig.node().start();
        } else {
            String name = rig.backend().database().name();
            whileCutOff(rig, "create database older template " + name);
            moveOn(rig);
            whileCutOff(rig, "drop database " + name + " with (force)", "alter database older rename to " + name);
        }
        requireBackAt(old, rig, findings);
    }

    private static void whileCutOff(Rig rig, String... statements) throws Exception {
        Database database = rig.backend().database();
        Database other = new Database(database.port(), "postgres", database.user(), database.password());
        rig.backend().network().refuse();
        try {
            Arrays.stream(statements).forEach(other::execute);
        } finally {
            rig.backend().network().pass();
        }
        rig.awaitDatabase();
    }

    /** An odd number of changes, so that the policy ends up different. */
    private static void moveOn(Rig rig) throws Exception {
        for (int change = 0; change < 3; change++) {
            rig.requireCurrent();
        }
    }

    private static void requireBackAt(Rig.Saved old, Rig rig, Findings findings) throws Exception {
        findings.figure("agentsCurrentSeconds", Rig.awaitHeld(old, rig.agents()));
        rig.awaitEnforced(old);
        long expected = old.revision();
        for (Node node : rig.nodes) {
            Rig.Saved next = rig.change(node);
            findings.require(next.revision() == ++expected, "Revision " + next.revision() + " is not " + expected);
            Rig.awaitHeld(next, rig.agents());
        }
    }

    private static byte[] post(Rig rig, String path, byte[] body) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = HTTP.send(
                HttpRequest.newBuilder(rig.node().url().resolve("/api/v1/" + path))
                        .header("Authorization", "Bearer " + rig.adminToken)
                        .header("Content-Type", "application/gzip")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                        .build(),
                HttpResponse.BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IOException(path + " answered " + response.statusCode());
        }
        return response.body();
    }
}
