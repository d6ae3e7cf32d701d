package io.reprise.server.canaries;

import io.reprise.server.api.ApiException;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.QueryParam;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** How a new canary is to be run. */
public class CanaryOptions {
    @QueryParam("percent")
    @DefaultValue("10")
    @Parameter(description = "Of the service's agents, from 1 to 50. At least one agent is chosen.")
    int percent;

    @QueryParam("period")
    @DefaultValue("5s")
    @Parameter(description = "From 1s to 10m. Harm must last for about a dozen periods to be proven.")
    String period = "";

    @QueryParam("autoRollback")
    @DefaultValue("true")
    boolean autoRollback;

    @QueryParam("promoteAfter")
    @Parameter(description = "From 1s to 7d. It is promoted once it has run this long and is found fine.")
    @Nullable
    String promoteAfter;

    @QueryParam("comment")
    @Nullable
    String comment;

    Terms checked() {
        return new Terms(
                ApiException.requireBetween("percent", percent, 1, 50),
                ApiException.requireDuration("period", period, Duration.ofMinutes(10)),
                autoRollback,
                promoteAfter == null
                        ? null
                        : ApiException.requireDuration("promoteAfter", promoteAfter, Duration.ofDays(7)),
                ApiException.requireComment(comment));
    }

    record Terms(
            int percent,
            Duration period,
            boolean autoRollback,
            @Nullable Duration promoteAfter,
            String comment) {}
}
