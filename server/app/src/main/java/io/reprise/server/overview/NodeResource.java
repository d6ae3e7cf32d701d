package io.reprise.server.overview;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.agents.Fleet;
import io.reprise.server.cluster.Leadership;
import io.reprise.server.cluster.Nodes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;

@Path("/api/v1/nodes")
@Requires(Role.VIEWER)
public class NodeResource {
    private final Nodes nodes;
    private final Leadership leadership;
    private final Fleet fleet;

    NodeResource(Nodes nodes, Leadership leadership, Fleet fleet) {
        this.nodes = nodes;
        this.leadership = leadership;
        this.fleet = fleet;
    }

    /** The nodes that are up, the oldest first. */
    @GET
    public List<ServerNode> listNodes() {
        String leader = leadership.leader();
        return nodes.all().stream()
                .map(node -> new ServerNode(
                        node.id(),
                        node.address(),
                        node.startedAt(),
                        node.id().equals(leader),
                        node.equals(nodes.self()),
                        fleet.countOn(node.id())))
                .toList();
    }

    /**
     * One running server.
     *
     * @param id new at each start
     * @param answering whether it is the one that gives this answer
     * @param agents those whose streams it has
     */
    public record ServerNode(
            String id, String address, Instant startedAt, boolean leader, boolean answering, int agents) {}
}
