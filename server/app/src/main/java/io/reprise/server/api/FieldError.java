package io.reprise.server.api;

import org.jspecify.annotations.Nullable;

/**
 * One thing wrong with a request.
 *
 * @param field a dotted path such as {@code backoff.base}; empty for the request as a whole
 * @param line in the text that was sent, from 1
 */
public record FieldError(String field, @Nullable Integer line, String cause) {
    @Override
    public String toString() {
        return (line == null ? "" : "line " + line + ": ") + (field.isEmpty() ? "" : field + ": ") + cause;
    }
}
