package io.reprise.server.canary;

/** The agents that hold a canary's snapshot, and the service's others. */
public enum Cohort {
    CANARY,
    REST
}
