package io.reprise.server.lint;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.policy.file.FileSchema;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

@Path("/api/v1/schema")
@Requires(Role.VIEWER)
public class SchemaResource {
    /** The JSON Schema of a policy file. */
    @GET
    @Produces("application/schema+json;charset=UTF-8")
    public String getFileSchema() {
        return FileSchema.json();
    }
}
