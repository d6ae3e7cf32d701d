package io.reprise.bench.faults;

import io.reprise.Reprise;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Faults at the agent's end. */
final class AgentFaults {
    private AgentFaults() {}

    static void halfOpen(Rig rig, Findings findings) throws Exception {
        try (Relay network = new Relay(rig.node().url().getPort());
                Reprise agent = rig.agent("http://127.0.0.1:" + network.port(), rig.directory.resolve("half-open"))) {
            Rig.awaitHeld(rig.change(rig.node()), List.of(agent));
            rig.application.add(agent);
            try {
                network.halfOpen();
                findings.target("agentCurrentSeconds", Rig.awaitHeld(rig.change(rig.node()), List.of(agent)), 20);
            } finally {
                rig.application.remove(agent);
            }
        }
    }

    /** An agent starts on a damaged cache with no server. It must make one attempt, or follow the true policy. */
    static void corruptCache(Rig rig, Findings findings) throws Exception {
        Path cache = Files.createTempDirectory(rig.directory, "cache");
        Rig.Saved saved = rig.change(rig.node());
        try (Relay network = new Relay(rig.node().url().getPort())) {
            String url = "http://127.0.0.1:" + network.port();
            try (Reprise first = rig.agent(url, cache)) {
                Waits.until(
                        "the cache is written",
                        () -> first.status().connected() && !snapshots(cache).isEmpty());
            }
            Path file = snapshots(cache).get(0);
            byte[] whole = Files.readAllBytes(file);
            byte[] noise = new byte[whole.length];
            new Random(1).nextBytes(noise);
            byte[] flipped = whole.clone();
            flipped[whole.length / 2] ^= 1;
            for (byte[] damaged : List.of(new byte[0], Arrays.copyOf(whole, whole.length / 2), noise, flipped)) {
                network.refuse();
                Files.write(file, damaged);
                try (Reprise agent = rig.agent(url, cache)) {
                    Waits.until(
                            "the agent misses its server", () -> agent.status().problem() != null);
                    int attempts = Application.attempts(agent);
                    findings.require(
                            attempts == 1 || attempts == saved.attempts(),
                            "A damaged cache gave " + attempts + " attempts");
                    network.pass();
                    Waits.until("the cache is mended", () -> Arrays.equals(Files.readAllBytes(file), whole));
                    findings.require(Application.attempts(agent) == saved.attempts(), "The policy did not come back");
                }
            }
        }
    }

    private static List<Path> snapshots(Path cache) throws IOException {
        try (Stream<Path> files = Files.list(cache)) {
            return files.filter(file -> file.toString().endsWith(".snapshot")).toList();
        }
    }
}
