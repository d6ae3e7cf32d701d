package io.reprise.server.access;

import java.util.Locale;

/** A single sign-on that did not succeed. The browser is told only the outcome, and the message is for the log. */
final class SsoException extends Exception {
    final Outcome outcome;

    SsoException(Outcome outcome, String message) {
        super(message);
        this.outcome = outcome;
    }

    SsoException(Outcome outcome, String message, Throwable cause) {
        super(message + ": " + cause, cause);
        this.outcome = outcome;
    }

    enum Outcome {
        NO_ROLE,
        DENIED,
        EXPIRED,
        UNAVAILABLE,
        FAILED;

        String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
