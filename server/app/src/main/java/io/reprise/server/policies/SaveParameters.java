package io.reprise.server.policies;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.QueryParam;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** What goes with every save or deletion of one entry. */
public class SaveParameters {
    @QueryParam("revision")
    @DefaultValue("0")
    @Parameter(
            description =
                    "The entry's revision when it was read; 0 for a new entry. If it has changed since, the answer is 409.")
    long revision;

    @QueryParam("comment")
    @Nullable
    String comment;
}
