package io.reprise.server.policies;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;

/** What goes with a file, whether it is planned or applied. */
public class FileParameters {
    @QueryParam("prune")
    @DefaultValue("false")
    @Parameter(description = "Deletes the routes and defaults that the file leaves out, wherever it writes calls.")
    Boolean prune = false;

    @QueryParam("delete")
    @Parameter(description = "A path to delete, such as services.orders or services.orders.calls.payments.")
    List<String> deletions = List.of();

    @QueryParam("limit")
    @DefaultValue("" + Plans.USUAL_LIMIT)
    @Parameter(description = "The most items in each list of the answer.")
    int limit;
}
