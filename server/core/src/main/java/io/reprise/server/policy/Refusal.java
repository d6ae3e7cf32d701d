package io.reprise.server.policy;

import org.jspecify.annotations.Nullable;

/**
 * One reason why something cannot be saved.
 *
 * @param field a dotted path; empty for the text as a whole
 * @param line from 1, where the text is at hand
 * @param needsAdmin whether an admin could have saved it
 */
public record Refusal(String field, @Nullable Integer line, String cause, boolean needsAdmin) {
    /** No more are listed at once. */
    public static final int MOST = 100;
}
