package io.reprise.server.loop;

/** A background thread. Tasks on one loop never overlap, and a slow loop holds up no other. */
public enum Loop {
    /** Snapshots and heartbeats. It never waits for the database. */
    AGENTS,
    /** Judges the fleet's traffic for the brake. It never waits for the database. */
    WATCH,
    /** Finds the tokens that other nodes have revoked. */
    ACCESS,
    /** Reads what other nodes have stored. */
    FOLLOW,
    /** Writes this node's batches, on PostgreSQL. */
    FEED_OUT,
    /** Reads every node's batches, on PostgreSQL. */
    FEED_IN,
    ALERTS,
    /** Finds out when the database is gone, and when it is back. */
    WATCHDOG,
    OUTBOX,
    /** Saves telemetry, which takes seconds when an hour closes. */
    HISTORY,
    /** Reads a week of history, which takes a while in a large fleet. */
    LINT,
    HOUSEKEEPING
}
