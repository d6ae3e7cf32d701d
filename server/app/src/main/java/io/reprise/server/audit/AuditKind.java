package io.reprise.server.audit;

/** What an event is about. The database stores their names. */
public enum AuditKind {
    SERVICE,
    TEMPLATE,
    LAYER,
    WAIVER,
    ALERT,
    RECEIVER,
    TOKEN,
    PAUSE,
    SILENCE,
    CANARY,
    /** A backup taken or restored. */
    BACKUP,
    /** The routes that a service's agents have declared. */
    DISCOVERY
}
