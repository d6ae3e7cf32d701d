package io.reprise.server.policies;

import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.policy.model.Entry;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;

/** The endpoints of every kind of entry. Each kind declares only its PUT, to give the body its exact type. */
@Requires(Role.VIEWER)
public abstract class EntryResource<E extends Entry, V> {
    final EntryEditor editor;
    private final Policies policies;
    private final Listing<E, V> listing;

    EntryResource(Policies policies, EntryEditor editor, Listing<E, V> listing) {
        this.policies = policies;
        this.editor = editor;
        this.listing = listing;
    }

    @GET
    public List<V> listEntries() {
        return listing.all(policies.catalog());
    }

    @GET
    @Path("{name}")
    public V getEntry(@PathParam("name") String name) {
        return listing.one(policies.catalog(), name);
    }

    V put(String name, SaveParameters save, byte[] body) {
        return listing.one(editor.put(listing.id(name), body, save), name);
    }

    /** A layer, a waiver or a receiver needs an admin. */
    @DELETE
    @Path("{name}")
    @Requires(Role.EDITOR)
    @Changes(Changes.Scope.SERVICES)
    public void deleteEntry(@PathParam("name") String name, @BeanParam SaveParameters save) {
        editor.delete(listing.id(name), save);
    }
}
