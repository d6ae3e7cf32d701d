package io.reprise.server.policy;

/** How a revision came about. */
public enum Source {
    /** A policy file was applied. */
    FILE,
    /** One entry was saved or deleted, in the web UI or over REST. */
    EDIT,
    ROLLBACK,
    CANARY
}
