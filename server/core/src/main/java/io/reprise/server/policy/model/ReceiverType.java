package io.reprise.server.policy.model;

/** How a receiver is told of an alert. */
public enum ReceiverType {
    WEBHOOK
}
