package io.reprise.cli;

/** Ends a command with a message for the user and no stack trace. */
final class Failure extends RuntimeException {
    Failure(String message) {
        super(message);
    }

    Failure(String message, Throwable cause) {
        super(message, cause);
    }
}
