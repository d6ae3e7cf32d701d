package io.reprise.server.brakes;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.brake.BrakeStatus;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/brakes")
@Requires(Role.VIEWER)
public class BrakeResource {
    private final Verdicts brake;

    BrakeResource(Verdicts brake) {
        this.brake = brake;
    }

    /** Every operation of one target, or without one, every operation in the fleet that has a verdict. */
    @GET
    public List<BrakeStatus> listBrakes(@RestQuery @Nullable String target) {
        return target == null ? brake.verdicts() : brake.statusOf(target);
    }
}
