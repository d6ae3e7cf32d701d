package io.reprise.server.policy.model;

/** How a receiver is told of an incident. */
public enum ReceiverType {
    WEBHOOK,
    ALERTMANAGER,
    SLACK,
    EMAIL
}
