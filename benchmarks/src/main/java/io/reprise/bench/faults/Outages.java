package io.reprise.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import io.reprise.fixtures.postgres.Postgres;
import java.nio.file.Files;
import java.time.Duration;

/** A database that cannot be used for a while. */
final class Outages {
    private Outages() {}

    private interface Step {
        void take() throws Exception;
    }

    static void postgresStopped(Rig rig, Findings findings) throws Exception {
        Postgres postgres = rig.backend().postgres();
        endure(rig, findings, postgres::crash, postgres::resume);
    }

    /** Its old connections stay half-open afterwards, with whatever locks they held. */
    static void postgresHung(Rig rig, Findings findings) throws Exception {
        Relay network = rig.backend().network();
        endure(rig, findings, network::swallow, network::pass);
    }

    /** The file cannot grow. */
    static void diskFull(Rig rig, Findings findings) throws Exception {
        Node node = rig.node();
        endure(
                rig,
                findings,
                () -> node.limitFiles(Long.toString(Files.size(node.data.resolve("reprise.mv.db")))),
                () -> node.limitFiles("unlimited"));
    }

    /** No byte can be written. */
    static void diskReadOnly(Rig rig, Findings findings) throws Exception {
        endure(rig, findings, () -> rig.node().limitFiles("0"), () -> rig.node().limitFiles("unlimited"));
    }

    private static void endure(Rig rig, Findings findings, Step fault, Step repair) throws Exception {
        Rig.Saved saved = rig.requireCurrent();
        // In an outage a node takes only the tokens that it has seen.
        requireReads(rig, saved, findings);
        long disconnected = rig.application.seenDisconnected();
        try (Edits edits = new Edits(rig.api(), Duration.ofMillis(5))) {
            edits.awaitAcknowledged(3);
            fault.take();
            try {
                edits.awaitRefused(10);
                rig.awaitEnforced(saved);
                requireReads(rig, saved, findings);
            } finally {
                repair.take();
            }
            findings.figure("editsAgainSeconds", edits.awaitAcknowledged(1));
            edits.awaitAcknowledged(3);
            edits.verify(findings);
        }
        rig.awaitDatabase();
        Rig.awaitHeld(rig.change(rig.nodes.get(rig.nodes.size() - 1)), rig.agents());
        findings.require(rig.application.seenDisconnected() == disconnected, "Agents lost their streams");
        if (!rig.isEmbedded()) {
            Spike.requireAlerting(rig, findings);
        }
    }

    private static void requireReads(Rig rig, Rig.Saved saved, Findings findings) throws Exception {
        for (Node node : rig.nodes) {
            JsonNode policy = node.api().get("explain?caller=" + Rig.SERVICE + "&target=" + Application.TARGET);
            findings.require(policy.required("retries").asInt() + 1 == saved.attempts(), "A read gave " + policy);
        }
    }
}
