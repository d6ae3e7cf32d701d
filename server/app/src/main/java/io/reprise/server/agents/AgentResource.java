package io.reprise.server.agents;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class AgentResource {
    private final Fleet fleet;
    private final Discovery discovery;
    private final Publisher publisher;

    AgentResource(Fleet fleet, Discovery discovery, Publisher publisher) {
        this.fleet = fleet;
        this.discovery = discovery;
        this.publisher = publisher;
    }

    @GET
    @Path("agents")
    @Requires(Role.VIEWER)
    public List<ConnectedAgent> listAgents(@RestQuery @Nullable String service) {
        return fleet.connected(service);
    }

    @DELETE
    @Path("discovered/{service}")
    @Requires(Role.EDITOR)
    public void forgetDiscovered(String service) {
        if (!discovery.services().contains(service)) {
            throw ApiException.notFound("No agent has declared the service '" + service + "'.");
        }
        publisher.rediscover(service);
    }
}
