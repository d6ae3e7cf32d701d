package io.reprise.server.canaries;

import io.reprise.server.access.Caller;
import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.Where;
import io.reprise.server.policies.EntryEditor;
import io.reprise.server.policies.FileEditor;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/canaries")
@Requires(Role.EDITOR)
public class CanaryResource {
    private final Canaries canaries;
    private final Runs runs;
    private final CanaryStore store;
    private final FileEditor files;
    private final EntryEditor entries;
    private final Declarations declarations;
    private final Caller caller;

    CanaryResource(
            Canaries canaries,
            CanaryStore store,
            FileEditor files,
            EntryEditor entries,
            Declarations declarations,
            Caller caller,
            Runs runs) {
        this.runs = runs;
        this.canaries = canaries;
        this.store = store;
        this.files = files;
        this.entries = entries;
        this.declarations = declarations;
        this.caller = caller;
    }

    /** Newest first; {@code before} pages back from an id. */
    @GET
    @Requires(Role.VIEWER)
    public List<Canary> listCanaries(
            @RestQuery @Nullable String service,
            @RestQuery @Nullable CanaryState state,
            @RestQuery @Nullable Long before,
            @RestQuery @DefaultValue("50") int limit) {
        Where where =
                new Where().and("service = ?", service).and("state = ?", state).and("id < ?", before);
        return store.list(where, ApiException.requireBetween("limit", limit, 1, 500)).stream()
                .map(runs::describe)
                .toList();
    }

    @GET
    @Path("{id}")
    @Requires(Role.VIEWER)
    public Canary getCanary(long id) {
        return runs.describe(store.get(id));
    }

    /** Tries what applying a policy file would save. */
    @POST
    @Changes(Changes.Scope.SERVICES)
    @RequestBody(
            required = true,
            content = @Content(mediaType = "application/yaml", schema = @Schema(implementation = String.class)))
    public Canary startCanaryOfFile(
            @BeanParam CanaryOptions options, @RestQuery @DefaultValue("false") boolean overwrite, byte[] file) {
        return start(files.check(file, overwrite), options);
    }

    /** Tries a service's whole entry. {@code revision} is the entry's when it was read, as for a save. */
    @POST
    @Path("services/{name}")
    @Changes(Changes.Scope.SERVICES)
    @RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = ServiceEntry.class)))
    public Canary startCanaryOfEntry(
            String name, @BeanParam CanaryOptions options, @RestQuery @DefaultValue("0") long revision, byte[] body) {
        return start(entries.check(new EntryId(Kind.SERVICE, name), body, revision), options);
    }

    @POST
    @Path("{id}/promote")
    @Changes(Changes.Scope.SERVICES)
    public Canary promoteCanary(long id, @RestQuery @Nullable String comment) {
        caller.requireService(store.get(id).service());
        return canaries.promote(id, caller.name(), ApiException.requireComment(comment));
    }

    @POST
    @Path("{id}/rollback")
    @Changes(Changes.Scope.SERVICES)
    public Canary rollBackCanary(long id, @RestQuery @Nullable String comment) {
        caller.requireService(store.get(id).service());
        return canaries.rollBack(id, caller.name(), ApiException.requireComment(comment));
    }

    private Canary start(Proposal permitted, CanaryOptions options) {
        return canaries.start(Change.of(permitted, declarations), options.checked(), caller.name());
    }
}
