package io.reprise.engine;

import org.jspecify.annotations.Nullable;

/**
 * What a call itself says about being repeated. Its policy's {@code idempotency} has the other half of the answer.
 *
 * @param key the caller's own idempotency key, if it has one
 */
public record Intent(boolean repeatable, @Nullable String key) {
    public static final Intent REPEATABLE = new Intent(true, null);

    public static Intent write(@Nullable String key) {
        return new Intent(false, key);
    }
}
