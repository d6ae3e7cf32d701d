package io.reprise.policy;

import java.util.Locale;

/** The ways a call fails without an answer. */
public enum NetworkError {
    CONNECT,
    DNS,
    RESET,
    TIMEOUT;

    private final String word = name().toLowerCase(Locale.ROOT);

    /** As policies and telemetry spell it. */
    public String word() {
        return word;
    }
}
