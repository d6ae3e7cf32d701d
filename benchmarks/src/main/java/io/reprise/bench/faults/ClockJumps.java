package io.reprise.bench.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Moves the server's clock by more than anything is kept for, with libfaketime. */
final class ClockJumps {
    private ClockJumps() {}

    static void run(Rig rig, Findings findings) throws Exception {
        Path offset = Files.writeString(rig.directory.resolve("offset"), "+0");
        Map<String, String> faked = Map.of(
                "LD_PRELOAD", library(),
                "FAKETIME_TIMESTAMP_FILE", offset.toString(),
                "FAKETIME_CACHE_DURATION", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                "FAKETIME_FORCE_MONOTONIC_FIX", "0");
        rig.node().start(faked);
        try {
            rig.api().post("pauses", Map.of("target", "paused", "duration", "1h", "reason", "To outlast a jump"));
            Waits.until("there is history", () -> callsInHistory(rig) > 0);
            long history = callsInHistory(rig);
            for (String jump : List.of("-400d", "+400d")) {
                rig.requireCurrent();
                long disconnected = rig.application.seenDisconnected();
                Files.writeString(offset, jump);
                Spike.requireAlerting(rig, findings);
                rig.requireCurrent();
                findings.require(!rig.api().get("pauses").isEmpty(), "A pause ended at " + jump);
                findings.require(callsInHistory(rig) >= history, "History is gone at " + jump);
                findings.require(rig.application.seenDisconnected() == disconnected, "Streams ended at " + jump);
            }
            findings.require(
                    rig.node().lastLines().stream().anyMatch(line -> line.contains("The clock has jumped")),
                    "The server did not notice a jump");
            // A server that starts on the wrong time has to believe it.
            rig.node().start(faked);
            rig.requireCurrent();
            rig.node().start();
            findings.require(callsInHistory(rig) >= history, "A start on the wrong time deleted history");
            findings.require(!rig.api().get("pauses").isEmpty(), "A start on the wrong time ended a pause");
        } catch (IOException | RuntimeException e) {
            rig.node().start();
            throw e;
        }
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
