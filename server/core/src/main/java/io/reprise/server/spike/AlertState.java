package io.reprise.server.spike;

/** Where an alert stands. Only {@link #RESOLVED} says that its route is well. */
public enum AlertState {
    FIRING,
    /** It fired, and then its route stopped reporting calls. */
    NO_DATA,
    RESOLVED,
    /** Closed after a long time with no data. */
    EXPIRED,
    /** Closed because its rule was switched off. */
    DISABLED;

    public boolean isOpen() {
        return this == FIRING || this == NO_DATA;
    }
}
