package io.reprise.server;

/** Keeps the server from starting. The message is one sentence that names the variable to change. */
public final class BadSettingException extends RuntimeException {
    public BadSettingException(String message) {
        super(message);
    }

    public BadSettingException(String message, Throwable cause) {
        super(message, cause);
    }
}
