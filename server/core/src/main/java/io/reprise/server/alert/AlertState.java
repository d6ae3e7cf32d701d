package io.reprise.server.alert;

/** Where an alert or an incident stands. Only {@link #RESOLVED} says that all is well. */
public enum AlertState {
    FIRING,
    /** It fired, and then the reports it is judged on stopped. */
    NO_DATA,
    RESOLVED,
    /** Closed after a long time with no data. */
    EXPIRED,
    /** Closed because its rule was switched off, deleted or narrowed. */
    DISABLED;

    public boolean isOpen() {
        return this == FIRING || this == NO_DATA;
    }
}
