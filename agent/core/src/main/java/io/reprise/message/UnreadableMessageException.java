package io.reprise.message;

/**
 * Thrown by a handler that cannot decode its message, which is then dead-lettered at once, even under {@code hold}. It
 * is retried as usual if the decoder may be at fault, as with a schema registry that is down: when the cause is a
 * network error, and from the fourth unreadable message in a row.
 */
public final class UnreadableMessageException extends RuntimeException {
    private final boolean rejection;

    public UnreadableMessageException(Throwable cause) {
        this(cause, false);
    }

    private UnreadableMessageException(Throwable cause, boolean rejection) {
        super(cause);
        this.rejection = rejection;
    }

    /** For a message that the application has turned down on purpose. It is never retried. */
    public static UnreadableMessageException rejection(Throwable cause) {
        return new UnreadableMessageException(cause, true);
    }

    public boolean isRejection() {
        return rejection;
    }
}
