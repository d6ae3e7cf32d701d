package io.reprise.server.policies;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows the entries of one kind.
 *
 * @param builtIn what stands under a name until an entry is stored there
 */
record Listing<E extends Entry, V>(Kind kind, Class<E> type, Map<String, E> builtIn, View<E, V> view) {

    EntryId id(String name) {
        return new EntryId(kind, name);
    }

    List<V> all(Catalog catalog) {
        return Stream.concat(builtIn.keySet().stream().sorted(), catalog.all(kind).keySet().stream())
                .distinct()
                .map(name -> one(catalog, name))
                .toList();
    }

    V one(Catalog catalog, String name) {
        EntryId id = id(name);
        Entry stored = catalog.get(id);
        E entry = stored == null ? builtIn.get(id.name()) : type.cast(stored);
        if (entry == null) {
            throw EntryEditor.notStored(id);
        }
        Revision last = catalog.lastChange(id);
        return view.of(
                id.name(),
                last == null ? 0 : last.number(),
                last,
                catalog.provenance(id).fileManaged(),
                entry);
    }

    interface View<E, V> {
        V of(String name, long revision, @Nullable Revision lastChange, boolean fileManaged, E entry);
    }
}
