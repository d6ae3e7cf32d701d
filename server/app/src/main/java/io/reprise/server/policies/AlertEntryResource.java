package io.reprise.server.policies;

import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/policies/alerts")
@Requires(Role.VIEWER)
public class AlertEntryResource extends EntryResource<AlertRule, AlertEntryResource.StoredAlert> {

    AlertEntryResource(Policies policies, EntryEditor editor) {
        super(
                policies,
                editor,
                new Listing<>(
                        Kind.ALERT,
                        AlertRule.class,
                        AlertRule.BUILT_IN,
                        (name, revision, lastChange, fileManaged, entry) -> new StoredAlert(
                                name,
                                revision,
                                lastChange,
                                fileManaged,
                                entry,
                                policies.catalog()
                                        .with(new EntryId(Kind.ALERT, name), entry)
                                        .alert(name))));
    }

    @PUT
    @Path("{name}")
    @Requires(Role.EDITOR)
    @Changes(Changes.Scope.SHARED)
    @RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = AlertRule.class)))
    public StoredAlert putAlertEntry(String name, @BeanParam SaveParameters save, byte[] body) {
        return put(name, save, body);
    }

    /** Its {@code inForce} has the built-in values filled in. */
    public record StoredAlert(
            String name,
            long revision,
            @Nullable Revision lastChange,
            boolean fileManaged,
            AlertRule entry,
            AlertRule inForce) {}
}
