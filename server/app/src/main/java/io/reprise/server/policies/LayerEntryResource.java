package io.reprise.server.policies;

import io.reprise.policy.Layer;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.LayerEntry;
import io.reprise.server.policy.model.Words;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/policies/layers")
@Requires(Role.VIEWER)
public class LayerEntryResource extends EntryResource<LayerEntry, LayerEntryResource.StoredLayer> {

    LayerEntryResource(Policies policies, EntryEditor editor) {
        super(
                policies,
                editor,
                new Listing<>(
                        Kind.LAYER,
                        LayerEntry.class,
                        Arrays.stream(Layer.values()).collect(Collectors.toMap(Words::of, layer -> LayerEntry.EMPTY)),
                        (name, revision, lastChange, fileManaged, entry) -> new StoredLayer(
                                name,
                                revision,
                                lastChange,
                                fileManaged,
                                entry,
                                entry.capOf(Layer.valueOf(name.toUpperCase(Locale.ROOT))))));
    }

    @PUT
    @Path("{name}")
    @Requires(Role.ADMIN)
    @RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = LayerEntry.class)))
    public StoredLayer putLayerEntry(String name, @BeanParam SaveParameters save, byte[] body) {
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
                            schema = @Schema(implementation = LayerEntry.class)))
    public Preview previewLayerEntry(String name, byte[] body) {
        return editor.preview(new EntryId(Kind.LAYER, name), body);
    }

    /** Its {@code cap} is the one in force, written or built in. */
    public record StoredLayer(
            String name,
            long revision,
            @Nullable Revision lastChange,
            boolean fileManaged,
            LayerEntry entry,
            int cap) {}
}
