package io.reprise.server.cluster;

/** A part of the stored state that changes under one lock. Nodes catch up in this order. */
public enum Topic {
    /** The catalog: revisions, receivers and provenance. */
    POLICIES,
    PAUSES,
    CANARIES,
    DISCOVERY,
    ADMIN_TOKEN;

    /** Discovery changes often and is slow to read, so it catches up in its own time and no request waits for it. */
    boolean isPrompt() {
        return this != DISCOVERY;
    }
}
