package io.reprise.server.policies;

import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/policies/services")
@Requires(Role.VIEWER)
public class ServiceEntryResource extends EntryResource<ServiceEntry, ServiceEntryResource.StoredService> {

    ServiceEntryResource(Policies policies, EntryEditor editor) {
        super(policies, editor, new Listing<>(Kind.SERVICE, ServiceEntry.class, Map.of(), StoredService::new));
    }

    @PUT
    @Path("{name}")
    @Requires(Role.EDITOR)
    @Changes(Changes.Scope.SERVICES)
    @RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = ServiceEntry.class)))
    public StoredService putServiceEntry(String name, @BeanParam SaveParameters save, byte[] body) {
        return put(name, save, body);
    }

    /** Saves nothing. */
    @POST
    @Path("{name}/preview")
    @RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = ServiceEntry.class)))
    public Preview previewServiceEntry(String name, byte[] body) {
        return editor.preview(new EntryId(Kind.SERVICE, name), body);
    }

    public record StoredService(
            String name, long revision, @Nullable Revision lastChange, boolean fileManaged, ServiceEntry entry) {}
}
