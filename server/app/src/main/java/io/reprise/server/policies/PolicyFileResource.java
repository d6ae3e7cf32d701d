package io.reprise.server.policies;

import io.reprise.proto.SnapshotFile;
import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.plan.Plan;
import io.reprise.server.policy.resolve.Snapshots;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

/** Policy as code: whole files in and out. */
@Path("/api/v1")
@Requires(Role.VIEWER)
public class PolicyFileResource {
    private static final String YAML = "application/yaml";

    private final Policies policies;
    private final FileEditor editor;
    private final Declarations declarations;

    PolicyFileResource(Policies policies, FileEditor editor, Declarations declarations) {
        this.policies = policies;
        this.editor = editor;
        this.declarations = declarations;
    }

    /** Saves nothing. */
    @POST
    @Path("plan")
    @RequestBody(required = true, content = @Content(mediaType = YAML, schema = @Schema(implementation = String.class)))
    public Plan planFile(@BeanParam FileParameters asked, byte[] file) {
        return editor.plan(file, asked);
    }

    @POST
    @Path("apply")
    @Requires(Role.EDITOR)
    @Changes(Changes.Scope.SERVICES)
    @RequestBody(required = true, content = @Content(mediaType = YAML, schema = @Schema(implementation = String.class)))
    public Applied applyFile(
            @BeanParam FileParameters asked,
            @QueryParam("plan") @Nullable String plan,
            @QueryParam("overwrite") @DefaultValue("false") Boolean overwrite,
            @QueryParam("comment") @Nullable String comment,
            byte[] file) {
        return editor.apply(file, asked, plan, overwrite, comment);
    }

    @GET
    @Path("export")
    @Produces(YAML + ";charset=UTF-8")
    public String exportFile() {
        return Export.file(policies.catalog());
    }

    @GET
    @Path("snapshots/{service}")
    @Produces(MediaType.TEXT_PLAIN + ";charset=UTF-8")
    public String exportSnapshot(String service) {
        Catalog catalog = policies.catalog();
        if (!catalog.services().containsKey(service) && !declarations.knows(service)) {
            throw ApiException.notFound("The service '" + service + "' has no entry, and no agent has named it.");
        }
        return SnapshotFile.write(Snapshots.toShip(catalog, service, declarations));
    }
}
