package io.reprise.link;

import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.proto.LinkWire;
import java.time.Duration;

/**
 * A link's pace.
 *
 * @param heartbeat the longest the agent stays silent
 * @param silence the longest it lets the server stay silent
 * @param handshake how long a node has to take a connection while there is another to try
 * @param scatter the time over which the agents of a lost node arrive at the others
 * @param reconnect the waits once every node has failed
 * @param review the average time between looks at the token file and at a node that the agent had to leave
 */
record Timing(
        Duration heartbeat,
        Duration silence,
        Duration handshake,
        Duration scatter,
        Backoff reconnect,
        Duration review) {
    static final Timing STANDARD = new Timing(
            LinkWire.HEARTBEAT,
            LinkWire.SILENCE,
            Duration.ofSeconds(2),
            Duration.ofSeconds(2),
            Backoff.exponential(Duration.ofMillis(500), Duration.ofSeconds(5)).withJitter(Jitter.EQUAL),
            Duration.ofSeconds(20));

    /** After this much silence a heartbeat is overdue, and another node is tried. */
    Duration overdue() {
        return silence.multipliedBy(2).dividedBy(5);
    }
}
