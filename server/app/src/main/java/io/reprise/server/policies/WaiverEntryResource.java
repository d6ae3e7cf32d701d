package io.reprise.server.policies;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Waiver;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/policies/waivers")
@Requires(Role.VIEWER)
public class WaiverEntryResource extends EntryResource<Waiver, WaiverEntryResource.StoredWaiver> {

    WaiverEntryResource(Policies policies, EntryEditor editor, Clock clock) {
        super(
                policies,
                editor,
                new Listing<>(
                        Kind.WAIVER,
                        Waiver.class,
                        Map.of(),
                        (name, revision, lastChange, fileManaged, entry) -> new StoredWaiver(
                                name,
                                revision,
                                lastChange,
                                fileManaged,
                                entry,
                                !clock.instant().isBefore(entry.expires()))));
    }

    @PUT
    @Path("{name}")
    @Requires(Role.ADMIN)
    @RequestBody(
            required = true,
            content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Waiver.class)))
    public StoredWaiver putWaiverEntry(String name, @BeanParam SaveParameters save, byte[] body) {
        return put(name, save, body);
    }

    public record StoredWaiver(
            String name,
            long revision,
            @Nullable Revision lastChange,
            boolean fileManaged,
            Waiver entry,
            boolean expired) {}
}
