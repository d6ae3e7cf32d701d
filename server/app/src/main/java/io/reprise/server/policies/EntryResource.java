package io.reprise.server.policies;

import io.reprise.server.policy.model.Entry;
import java.util.List;

/** What the endpoints of every kind of entry do. Each kind declares its own, to give them exact types and roles. */
abstract class EntryResource<E extends Entry, V> {
    final EntryEditor editor;
    private final Policies policies;
    private final Listing<E, V> listing;

    EntryResource(Policies policies, EntryEditor editor, Listing<E, V> listing) {
        this.policies = policies;
        this.editor = editor;
        this.listing = listing;
    }

    List<V> all() {
        return listing.all(policies.catalog());
    }

    V one(String name) {
        return listing.one(policies.catalog(), name);
    }

    V put(String name, SaveParameters save, byte[] body) {
        return listing.one(editor.put(listing.id(name), body, save), name);
    }

    void delete(String name, SaveParameters save) {
        editor.delete(listing.id(name), save);
    }
}
