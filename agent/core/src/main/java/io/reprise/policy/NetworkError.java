package io.reprise.policy;

/** The ways a call fails without an answer. */
public enum NetworkError {
    CONNECT,
    DNS,
    RESET,
    TIMEOUT
}
