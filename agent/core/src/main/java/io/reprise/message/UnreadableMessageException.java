package io.reprise.message;

/**
 * Thrown by a handler that cannot decode its message, which is then dead-lettered at once, even under {@code hold}. If
 * the cause is a failure to connect or a timeout, as with a schema registry that is down, it is retried as usual.
 */
public final class UnreadableMessageException extends RuntimeException {
    public UnreadableMessageException(Throwable cause) {
        super(cause);
    }
}
