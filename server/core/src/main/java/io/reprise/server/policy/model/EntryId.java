package io.reprise.server.policy.model;

import java.util.Locale;

/** Names one entry. */
public record EntryId(Kind kind, String name) {
    public EntryId {
        // A layer's name is one of a fixed set of words, which may be written in any case.
        name = kind == Kind.LAYER ? name.toLowerCase(Locale.ROOT) : name;
    }

    /** Where the entry sits in a policy file, such as {@code services.orders}. */
    public String path() {
        return kind.section() + "." + name;
    }

    @Override
    public String toString() {
        return kind.noun() + " '" + name + "'";
    }
}
