package io.reprise.server.interop;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.agents.Fleet;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.FieldError;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.exporting.ExportFormat;
import io.reprise.server.policy.exporting.Exported;
import io.reprise.server.policy.exporting.Exporter;
import io.reprise.server.policy.exporting.NotExportableException;
import io.reprise.server.policy.file.tree.UnreadableException;
import io.reprise.server.policy.importing.ImportFormat;
import io.reprise.server.policy.importing.ImportOptions;
import io.reprise.server.policy.importing.Imported;
import io.reprise.server.policy.importing.Importer;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Clock;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

/** Translates policies from and to other systems' files. Nothing is saved. */
@Path("/api/v1")
@Requires(Role.VIEWER)
public class InteropResource {
    private final Policies policies;
    private final Declarations declarations;
    private final Fleet fleet;
    private final Clock clock;

    InteropResource(Policies policies, Declarations declarations, Fleet fleet, Clock clock) {
        this.policies = policies;
        this.declarations = declarations;
        this.fleet = fleet;
        this.clock = clock;
    }

    @POST
    @Path("import/{format}")
    @RequestBody(
            required = true,
            content = @Content(mediaType = "application/yaml", schema = @Schema(implementation = String.class)))
    public Imported importFile(
            ImportFormat format,
            @QueryParam("service") @Parameter(required = true) @Nullable String service,
            @QueryParam("map") List<String> map,
            @QueryParam("profile") List<String> profiles,
            byte[] file) {
        ImportOptions options = new ImportOptions(ApiException.requireName("service", service), map, profiles);
        try {
            return new Importer(policies.catalog(), declarations, clock.instant()).read(format, file, options);
        } catch (UnreadableException e) {
            Refusal refusal = e.refusal();
            throw ApiException.invalid(List.of(new FieldError(refusal.field(), refusal.line(), refusal.cause())));
        }
    }

    /** Unless {@code agent} says otherwise, a service has an agent if one is connected or has announced a target. */
    @GET
    @Path("export/{format}")
    public Exported exportService(
            ExportFormat format,
            @QueryParam("service") @Parameter(required = true) @Nullable String service,
            @QueryParam("target") @Nullable String target,
            @QueryParam("agent") @Nullable Boolean agent) {
        String caller = ApiException.requireName("service", service);
        Catalog catalog = policies.catalog();
        if (!catalog.services().containsKey(caller) && !declarations.knows(caller)) {
            throw ApiException.notFound("The service '" + caller + "' has no entry, and no agent has named it.");
        }
        boolean hasAgent = requireNonNullElse(
                agent,
                !declarations.targetsOf(caller).isEmpty()
                        || !fleet.connected(caller).isEmpty());
        try {
            Exporter exporter = new Exporter(
                    catalog,
                    declarations,
                    caller,
                    target == null || target.isEmpty() ? null : ApiException.requireName("target", target));
            return format == ExportFormat.GRPC ? exporter.grpc() : exporter.istio(hasAgent);
        } catch (NotExportableException e) {
            throw new ApiException(422, "not-exportable", String.valueOf(e.getMessage()));
        }
    }
}
