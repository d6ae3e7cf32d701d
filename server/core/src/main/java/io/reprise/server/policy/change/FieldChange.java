package io.reprise.server.policy.change;

import org.jspecify.annotations.Nullable;

/**
 * One value on either side of a change, spelled as in a policy file; null where it is not there.
 *
 * @param field a dotted path, such as {@code calls.payments.backoff.base}
 */
public record FieldChange(
        String field, @Nullable String before, @Nullable String after) {}
