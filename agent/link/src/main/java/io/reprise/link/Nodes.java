package io.reprise.link;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Which of the server's nodes to try, and when. Each agent ranks them at random and keeps to the best that answers,
 * which spreads a fleet evenly over whichever nodes are up with no word between its agents.
 */
final class Nodes {
    /** A server that answers and hangs up more often than this in a row is treated as down. */
    private static final int MOST_BRIEF_STREAMS = 3;

    private final List<ServerAddress> ranked;
    private final Timing timing;
    private final Random random;
    private int current;
    private int unanswered;
    private int briefStreams;
    private int reviews;
    private int detours;

    Nodes(List<ServerAddress> addresses, Timing timing, Random random) {
        ranked = new ArrayList<>(addresses);
        Collections.shuffle(ranked, random);
        this.timing = timing;
        this.random = random;
    }

    ServerAddress current() {
        return ranked.get(current);
    }

    void moveTo(ServerAddress node) {
        current = ranked.indexOf(node);
        detours = 0;
    }

    /** Each node that ranks above the current one in turn, or the current one if none does. */
    ServerAddress preferred() {
        return ranked.get(current == 0 ? 0 : Math.floorMod(reviews++, current));
    }

    /** Each of the other nodes in turn, or the current one if it is alone. */
    ServerAddress other() {
        int others = ranked.size() - 1;
        return ranked.get(others == 0 ? 0 : (current + 1 + Math.floorMod(detours++, others)) % ranked.size());
    }

    /** Passes on from a node that never answered. Returns the nanoseconds to wait. */
    long afterNoAnswer() {
        advance();
        unanswered++;
        return unanswered % ranked.size() == 0 ? backOff(rounds()) : scatter() / 10;
    }

    /** Passes on from a node that had answered, as all its other agents now do. Returns the nanoseconds to wait. */
    long afterLoss(long streamNanos) {
        advance();
        unanswered = 0;
        briefStreams = streamNanos < timing.heartbeat().toNanos() ? briefStreams + 1 : 0;
        return briefStreams > MOST_BRIEF_STREAMS ? backOff(briefStreams) : scatter();
    }

    /** Whether every node has been tried since one last answered. */
    boolean allTried() {
        return rounds() > 0;
    }

    /** Grows with each round, in case the nodes are slow and not gone. */
    long handshakeNanos() {
        long longest = timing.silence().toNanos();
        return ranked.size() == 1
                ? longest
                : Math.min(longest, timing.handshake().toNanos() * (rounds() + 1L));
    }

    long reviewNanos() {
        return (long) (timing.review().toNanos() * random.nextDouble(0.5, 1.5));
    }

    private void advance() {
        current = (current + 1) % ranked.size();
    }

    private int rounds() {
        return unanswered / ranked.size();
    }

    /** Never zero, so that no fault can make the agent spin. */
    private long scatter() {
        return (long) (timing.scatter().toNanos() * random.nextDouble(0.05, 1));
    }

    private long backOff(int failures) {
        return timing.reconnect().waitNanos(failures, 0, random);
    }
}
