package io.reprise.server.policy.model;

/** Names one entry. */
public record EntryId(Kind kind, String name) {
    /** Where the entry sits in a policy file, such as {@code services.orders}. */
    public String path() {
        return kind.section() + "." + name;
    }

    @Override
    public String toString() {
        return kind.noun() + " '" + name + "'";
    }
}
