package io.reprise.server.policy.exporting;

/** No file would be right for what was asked. The message says what to ask for instead. */
public final class NotExportableException extends RuntimeException {
    NotExportableException(String message) {
        super(message);
    }
}
