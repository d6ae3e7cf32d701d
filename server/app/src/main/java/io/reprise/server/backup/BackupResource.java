package io.reprise.server.backup;

import io.reprise.server.access.Caller;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import io.reprise.server.storage.Storage;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;

@Path("/api/v1")
@Requires(Role.ADMIN)
public class BackupResource {
    private static final String GZIP = "application/gzip";

    private final Storage storage;
    private final Schemas schemas;
    private final Restorer restorer;
    private final Audit audit;
    private final Caller caller;
    private final Clock clock;

    BackupResource(Storage storage, Schemas schemas, Restorer restorer, Audit audit, Caller caller, Clock clock) {
        this.storage = storage;
        this.schemas = schemas;
        this.restorer = restorer;
        this.audit = audit;
        this.caller = caller;
        this.clock = clock;
    }

    /** A POST, since it is audited and gives out secrets. */
    @POST
    @Path("backup")
    @Produces(GZIP)
    @APIResponse(
            responseCode = "200",
            description = "Every table, as it was at one moment",
            content = @Content(mediaType = GZIP, schema = @Schema(type = SchemaType.STRING, format = "binary")))
    public StreamingOutput takeBackup() {
        String schema = schemas.current();
        audit.record(caller.name(), AuditKind.BACKUP, "backup", "Asked for a backup, which holds receivers' secrets");
        return out -> {
            try (Connection own = storage.connect()) {
                BackupWriter.write(own, schema, clock.instant(), out);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        };
    }

    @POST
    @Path("restore")
    @Produces(MediaType.APPLICATION_JSON)
    @RequestBody(
            required = true,
            content = @Content(mediaType = GZIP, schema = @Schema(type = SchemaType.STRING, format = "binary")))
    public Restored restoreBackup(
            @QueryParam("overwrite") @DefaultValue("false") Boolean overwrite,
            @Context RoutingContext http,
            InputStream backup)
            throws IOException, SQLException {
        // A large restore outlasts the idle timeout. Clients pass over any number of "100 Continue".
        long keepAlive =
                http.vertx().setPeriodic(30_000, timer -> http.response().writeContinue());
        try {
            return restorer.restore(backup, overwrite, caller.name());
        } finally {
            http.vertx().cancelTimer(keepAlive);
        }
    }
}
