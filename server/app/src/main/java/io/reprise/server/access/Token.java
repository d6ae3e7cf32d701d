package io.reprise.server.access;

import io.reprise.server.api.ApiException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A token, without its secret. A user who comes by single sign-on is given one whose secret nobody has.
 *
 * @param name shown as the author of its holder's changes
 * @param service the one service an agent token is for
 * @param services the only services an editor may change; null if it is not limited
 * @param builtIn whether it is the admin token that the server starts with
 * @param expiresAt null if it lasts until it is revoked
 */
public record Token(
        UUID id,
        String name,
        Role role,
        @Nullable String service,
        @Nullable List<String> services,
        boolean builtIn,
        String createdBy,
        Instant createdAt,
        @Nullable Instant expiresAt) {

    public boolean hasExpired(Instant now) {
        return expiresAt != null && !expiresAt.isAfter(now);
    }

    void require(Role needed) {
        if (!role.includes(needed)) {
            String detail = "This needs the %s role, and you have the %s role.".formatted(word(needed), word(role));
            throw new ApiException(403, "forbidden", detail);
        }
    }

    /** Such as "editor token for a, b". */
    String describe(String kind) {
        List<String> names = service != null ? List.of(service) : services;
        return word(role) + " " + kind + " " + id
                + (names == null ? "" : " for " + String.join(", ", names))
                + (expiresAt == null ? "" : ", valid until " + expiresAt);
    }

    private static String word(Role role) {
        return role.name().toLowerCase(Locale.ROOT);
    }
}
