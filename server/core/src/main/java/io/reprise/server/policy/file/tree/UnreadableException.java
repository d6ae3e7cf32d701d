package io.reprise.server.policy.file.tree;

import io.reprise.server.policy.Refusal;
import org.jspecify.annotations.Nullable;

/** The text is not well-formed, or is past a limit, so nothing more can be said of it. */
public final class UnreadableException extends RuntimeException {
    private final Refusal refusal;

    public UnreadableException(@Nullable Integer line, String cause) {
        this("", line, cause);
    }

    public UnreadableException(String field, @Nullable Integer line, String cause) {
        super(cause);
        refusal = new Refusal(field, line, cause, false);
    }

    public Refusal refusal() {
        return refusal;
    }
}
