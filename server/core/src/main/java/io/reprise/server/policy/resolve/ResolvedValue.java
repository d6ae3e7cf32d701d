package io.reprise.server.policy.resolve;

import org.jspecify.annotations.Nullable;

/**
 * One field of a policy and where it came from.
 *
 * @param field its dotted path, such as {@code backoff.base}
 * @param value as text, spelled as in a policy file
 * @param template the template that supplied it at that level, if one did
 * @param source level and template in words
 */
public record ResolvedValue(
        String field, String value, Level level, @Nullable String template, String source) {}
