package io.reprise.server.policies;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Receiver;
import io.reprise.server.policy.model.ReceiverType;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/policies/receivers")
@Requires(Role.VIEWER)
public class ReceiverEntryResource extends EntryResource<Receiver, ReceiverEntryResource.StoredReceiver> {

    ReceiverEntryResource(Policies policies, EntryEditor editor) {
        super(
                policies,
                editor,
                new Listing<>(
                        Kind.RECEIVER,
                        Receiver.class,
                        Map.of(),
                        (name, revision, lastChange, fileManaged, entry) -> StoredReceiver.of(name, entry)));
    }

    @PUT
    @Path("{name}")
    @Requires(Role.ADMIN)
    @RequestBody(
            required = true,
            content =
                    @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Receiver.class)))
    public StoredReceiver putReceiverEntry(String name, @BeanParam SaveParameters save, byte[] body) {
        return put(name, save, body);
    }

    /** A receiver without its secrets. {@code hasPassword} stands for the username too. */
    public record StoredReceiver(
            String name,
            ReceiverType type,
            boolean hasSecret,
            boolean hasPassword,
            boolean hasToken,
            @Nullable String from,
            List<String> to,
            boolean plaintext) {
        static StoredReceiver of(String name, Receiver receiver) {
            return new StoredReceiver(
                    name,
                    requireNonNull(receiver.type()),
                    receiver.secret() != null,
                    receiver.password() != null,
                    receiver.token() != null,
                    receiver.from(),
                    requireNonNullElse(receiver.to(), List.of()),
                    receiver.allowsPlaintext());
        }
    }
}
