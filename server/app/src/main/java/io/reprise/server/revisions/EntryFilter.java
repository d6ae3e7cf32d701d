package io.reprise.server.revisions;

import io.reprise.server.api.ApiException;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import org.jspecify.annotations.Nullable;

/** Reads the {@code kind} and {@code name} by which a request may narrow itself to one entry. */
final class EntryFilter {
    private EntryFilter() {}

    static @Nullable EntryId of(@Nullable Kind kind, @Nullable String name) {
        if (kind == null && name == null) {
            return null;
        }
        if (kind == null || kind == Kind.RECEIVER) {
            throw ApiException.invalid(
                    "kind", kind == null ? "is required with a name" : "receivers are kept outside revisions");
        }
        return new EntryId(kind, ApiException.requireName("name", name));
    }
}
