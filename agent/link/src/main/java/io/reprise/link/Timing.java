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
 * @param reconnect never immediate, so a server that accepts and hangs up is not hammered
 */
record Timing(Duration heartbeat, Duration silence, Backoff reconnect) {
    static final Timing STANDARD = new Timing(
            LinkWire.HEARTBEAT,
            LinkWire.SILENCE,
            Backoff.exponential(Duration.ofMillis(500), Duration.ofSeconds(5)).withJitter(Jitter.EQUAL));
}
