package io.reprise.bench.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Moves the nodes' clock, which is PostgreSQL's, by more than anything is kept for. A JVM cannot be given libfaketime
 * itself, since that breaks its timed waits.
 */
final class ClockJumps {
    private ClockJumps() {}

    static void run(Rig rig, Findings findings) throws Exception {
        // PostgreSQL may run as another user.
        Path offset = Files.writeString(Files.createTempFile("reprise", ".offset"), "+0");
        Files.setPosixFilePermissions(offset, PosixFilePermissions.fromString("rw-r--r--"));
        restartPostgres(
                rig,
                Map.of(
                        "LD_PRELOAD",
                        library(),
                        "FAKETIME_TIMESTAMP_FILE",
                        offset.toString(),
                        "FAKETIME_NO_CACHE",
                        "1"));
        try {
            jump(rig, offset, findings);
        } finally {
            restartPostgres(rig, Map.of());
            Files.delete(offset);
        }
    }

    private static void jump(Rig rig, Path offset, Findings findings) throws Exception {
        rig.api().post("pauses", Map.of("target", "paused", "duration", "1h", "reason", "To outlast a jump"));
        Waits.until("there is history", () -> callsInHistory(rig) > 0);
        long history = callsInHistory(rig);
        for (String jump : List.of("-400d", "+400d")) {
            rig.requireCurrent();
            long disconnected = rig.application.seenDisconnected();
            set(offset, jump);
            Spike.requireAlerting(rig, findings);
            rig.requireCurrent();
            findings.require(!rig.api().get("pauses").isEmpty(), "A pause ended at " + jump);
            findings.require(callsInHistory(rig) >= history, "History is gone at " + jump);
            findings.require(rig.application.seenDisconnected() == disconnected, "Streams ended at " + jump);
        }
        findings.require(
                rig.node().lastLines().stream().anyMatch(line -> line.contains("The clock has jumped")),
                "The server did not notice a jump");
        // A node that starts on the wrong time has to believe it. Alone it leads, and tidies the history as it stops.
        rig.nodes.forEach(Node::close);
        rig.node().start();
        rig.requireCurrent();
        rig.node().close();
        set(offset, "+0");
        for (Node node : rig.nodes) {
            node.start();
        }
        findings.require(callsInHistory(rig) >= history, "A start on the wrong time deleted history");
        findings.require(!rig.api().get("pauses").isEmpty(), "A start on the wrong time ended a pause");
    }

    /** In one write of one length, so that the file is never seen empty. */
    private static void set(Path offset, String value) throws IOException {
        Files.writeString(offset, "%-8s".formatted(value + "\n").replace(' ', '\n'), StandardOpenOption.WRITE);
    }

    private static void restartPostgres(Rig rig, Map<String, String> variables) throws Exception {
        rig.backend().postgres().crash();
        rig.backend().postgres().environment(variables);
        rig.backend().postgres().resume();
        rig.awaitDatabase();
    }

    private static long callsInHistory(Rig rig) throws IOException, InterruptedException {
        return rig.api()
                .get("traffic?caller=" + Rig.SERVICE + "&target=" + Application.TARGET + "&seconds=86400")
                .at("/totals/calls")
                .asLong();
    }

    private static String library() throws IOException {
        try (Stream<Path> found =
                Files.find(Path.of("/usr/lib"), 3, (file, attributes) -> file.endsWith("libfaketime.so.1"))) {
            return found.findFirst()
                    .orElseThrow(() -> new IOException("This scenario needs libfaketime: install Debian's faketime"))
                    .toString();
        }
    }
}
