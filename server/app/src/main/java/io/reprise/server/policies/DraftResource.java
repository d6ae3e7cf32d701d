package io.reprise.server.policies;

import static java.util.Objects.requireNonNull;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.FieldError;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.plan.Plan;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

/** One entry's draft, before it is saved. Nothing here saves anything. */
@Path("/api/v1/drafts/{kind}/{name}")
@Requires(Role.VIEWER)
public class DraftResource {
    private final EntryEditor editor;

    DraftResource(EntryEditor editor) {
        this.editor = editor;
    }

    @POST
    @Path("plan")
    @RequestBody(
            required = true,
            content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Entry.class)))
    public Plan planDraft(
            Kind kind, String name, @QueryParam("limit") @DefaultValue("" + Plans.USUAL_LIMIT) int limit, byte[] body) {
        return editor.plan(new EntryId(kind, name), body, limit);
    }

    @GET
    @Path("deletion-plan")
    public Plan planDeletion(
            Kind kind, String name, @QueryParam("limit") @DefaultValue("" + Plans.USUAL_LIMIT) int limit) {
        return editor.planDeletion(new EntryId(kind, name), limit);
    }

    /** A draft with a value that cannot be read is refused, since its YAML would lose that value. */
    @POST
    @Path("yaml")
    @RequestBody(
            required = true,
            content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Entry.class)))
    public DraftYaml draftToYaml(Kind kind, String name, byte[] body) {
        Document document = Document.ofEntry(new EntryId(kind, name), body);
        Editor.require(document.refusals());
        return new DraftYaml(Export.yaml(requireNonNull(document.edits().get(0).entry())));
    }

    @POST
    @Path("parse")
    @RequestBody(
            required = true,
            content = @Content(mediaType = "application/yaml", schema = @Schema(implementation = String.class)))
    public ParsedDraft yamlToDraft(Kind kind, String name, byte[] body) {
        Document document = Document.ofEntry(new EntryId(kind, name), body);
        return new ParsedDraft(
                document.refusals().isEmpty() ? document.edits().get(0).entry() : null, editor.errors(document));
    }

    /** What a policy file would hold under the entry's name. Like every answer, it has none of a receiver's secrets. */
    public record DraftYaml(String yaml) {}

    /**
     * YAML as a draft.
     *
     * @param entry null unless all of the text can be read
     * @param errors what saving it would be refused for, by line
     */
    public record ParsedDraft(@Nullable Entry entry, List<FieldError> errors) {}
}
