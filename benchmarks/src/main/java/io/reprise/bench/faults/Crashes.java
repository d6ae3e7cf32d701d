package io.reprise.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Servers that are killed. */
final class Crashes {
    private Crashes() {}

    static void duringEdits(Rig rig, Scale scale, Findings findings) throws Exception {
        Random random = new Random(1);
        try (Edits edits = new Edits(rig.api(), Duration.ZERO)) {
            for (int kill = 0; kill < scale.kills(); kill++) {
                edits.awaitAcknowledged(1 + random.nextInt(20));
                Thread.sleep(random.nextInt(30));
                rig.node().kill();
                rig.node().start();
            }
            edits.awaitAcknowledged(1);
            findings.figure("kills", scale.kills());
            edits.verify(findings);
        }
    }

    /** The leader dies in the middle of delivering an alert. In later rounds it dies just as an alert is building up. */
    static void ofOneNode(Rig rig, Scale scale, Findings findings) throws Exception {
        for (int round = 0; round < Math.min(3, scale.kills()); round++) {
            Node leader = leader(rig);
            Node survivor = rig.nodes.get((rig.nodes.indexOf(leader) + 1) % rig.nodes.size());
            try (Spike spike = new Spike(rig)) {
                if (round == 0) {
                    rig.pager.leaveFirstUnanswered(spike.target);
                    spike.awaitDeliveries(1);
                } else {
                    Thread.sleep(1500L * round);
                }
                long killed = System.nanoTime();
                leader.kill();
                Rig.awaitHeld(rig.change(survivor), rig.agents());
                findings.target("agentsCurrentSeconds", Waits.secondsSince(killed), 5);
                spike.awaitDeliveries(round == 0 ? 2 : 1);
                findings.figure("alertSeconds", Waits.secondsSince(killed));
                leader.start();
                spike.requireOneMessage(findings);
            }
        }
    }

    private static Node leader(Rig rig) throws Exception {
        List<Node> leaders = new ArrayList<>();
        Waits.until("a node leads", () -> {
            for (JsonNode each : rig.api().get("nodes")) {
                rig.nodes.stream()
                        .filter(node -> each.required("leader").asBoolean()
                                && each.required("address")
                                        .asText()
                                        .equals(node.url().getAuthority()))
                        .forEach(leaders::add);
            }
            return !leaders.isEmpty();
        });
        return leaders.get(0);
    }

    /** Every agent loses its stream at once, and finds the server back with a policy that it has not seen. */
    static void underAHerd(Rig rig, Scale scale, Findings findings) throws Exception {
        try (Herd herd = new Herd(rig, scale.agents())) {
            herd.awaitHeld(rig.change(rig.node()));
            rig.node().kill();
            rig.node().start();
            long back = System.nanoTime();
            Rig.Saved saved = rig.change(rig.node());
            findings.figure("editSeconds", Waits.secondsSince(back));
            herd.awaitHeld(saved);
            findings.figure("agents", scale.agents());
            findings.figure("agentsCurrentSeconds", Waits.secondsSince(back));
        }
    }
}
