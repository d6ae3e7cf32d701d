package io.reprise.server.canaries;

/** The database stores their names. */
public enum CanaryState {
    RUNNING,
    PROMOTED,
    ROLLED_BACK,
    /** Something else was saved as the service's entry. */
    SUPERSEDED
}
