package io.reprise.server.policies;

import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.model.BuiltInTemplates;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Settings;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/policies/templates")
@Requires(Role.VIEWER)
public class TemplateEntryResource extends EntryResource<Settings, TemplateEntryResource.StoredTemplate> {

    TemplateEntryResource(Policies policies, EntryEditor editor) {
        super(
                policies,
                editor,
                new Listing<>(
                        Kind.TEMPLATE,
                        Settings.class,
                        BuiltInTemplates.ALL,
                        (name, revision, lastChange, fileManaged, entry) -> new StoredTemplate(
                                name,
                                revision,
                                lastChange,
                                fileManaged,
                                entry,
                                BuiltInTemplates.ALL.containsKey(name))));
    }

    @PUT
    @Path("{name}")
    @Requires(Role.EDITOR)
    @Changes(Changes.Scope.SHARED)
    @RequestBody(
            required = true,
            content =
                    @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Settings.class)))
    public StoredTemplate putTemplateEntry(String name, @BeanParam SaveParameters save, byte[] body) {
        return put(name, save, body);
    }

    /** Saves nothing. */
    @POST
    @Path("{name}/preview")
    @RequestBody(
            required = true,
            content =
                    @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Settings.class)))
    public Preview previewTemplateEntry(String name, byte[] body) {
        return editor.preview(new EntryId(Kind.TEMPLATE, name), body);
    }

    public record StoredTemplate(
            String name,
            long revision,
            @Nullable Revision lastChange,
            boolean fileManaged,
            Settings entry,
            boolean builtIn) {}
}
