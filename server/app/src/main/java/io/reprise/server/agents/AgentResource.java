package io.reprise.server.agents;

import io.reprise.server.access.Caller;
import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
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
    private final Caller caller;
    private final Audit audit;

    AgentResource(Fleet fleet, Discovery discovery, Publisher publisher, Caller caller, Audit audit) {
        this.fleet = fleet;
        this.discovery = discovery;
        this.publisher = publisher;
        this.caller = caller;
        this.audit = audit;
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
    @Changes(Changes.Scope.SERVICES)
    public void forgetDiscovered(String service) {
        caller.requireService(service);
        if (!discovery.services().contains(service)) {
            throw ApiException.notFound("No agent has declared the service '" + service + "'.");
        }
        audit.record(caller.name(), AuditKind.DISCOVERY, service, "Forgot the routes that its agents had declared");
        publisher.rediscover(service);
    }
}
