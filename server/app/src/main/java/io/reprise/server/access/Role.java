package io.reprise.server.access;

/** What a token may do. */
public enum Role {
    /** Opens the gRPC stream of one service, and nothing else. */
    AGENT,
    /** Reads policies, traffic, alerts and metrics. */
    VIEWER,
    /** Also changes policies. */
    EDITOR,
    /** Also manages tokens, caps, waivers and receivers. */
    ADMIN;

    public boolean includes(Role other) {
        return this == other || (other != AGENT && compareTo(other) > 0);
    }
}
