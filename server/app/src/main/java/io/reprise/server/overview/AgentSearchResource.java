package io.reprise.server.overview;

import static io.reprise.server.api.ApiException.requireBetween;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.agents.ConnectedAgent;
import io.reprise.server.agents.Fleet;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.Comparator;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The connected agents, a page at a time. */
@Path("/api/v1/agents/search")
@Requires(Role.VIEWER)
public class AgentSearchResource {
    private static final Comparator<ConnectedAgent> WORST_FIRST =
            Comparator.comparing(AgentStanding::of).thenComparing(ConnectedAgent.BY_NAME);

    private final Fleet fleet;

    AgentSearchResource(Fleet fleet) {
        this.fleet = fleet;
    }

    /** Looks in service, instance, host, version and token name. Agents that need attention come first. */
    @GET
    public FoundAgents findAgents(
            @RestQuery @Nullable String service,
            @RestQuery @Nullable String search,
            @RestQuery @Nullable AgentStanding standing,
            @RestQuery @DefaultValue("0") int offset,
            @RestQuery @DefaultValue("50") int limit) {
        requireBetween("offset", offset, 0, Integer.MAX_VALUE);
        requireBetween("limit", limit, 1, 1000);
        Search wanted = new Search(requireNonNullElse(search, ""));
        List<ConnectedAgent> found = fleet.inAnyOrder(service)
                .filter(each ->
                        wanted.matches(each.service(), each.instance(), each.host(), each.version(), each.token()))
                .toList();
        return new FoundAgents(
                found.stream()
                        .filter(each -> standing == null || AgentStanding.of(each) == standing)
                        .collect(Comparators.least(Math.min(offset, found.size()) + limit, WORST_FIRST))
                        .stream()
                        .skip(offset)
                        .toList(),
                AgentStanding.REJECTING.countIn(found),
                AgentStanding.BEHIND.countIn(found),
                AgentStanding.CURRENT.countIn(found));
    }

    /** How an agent stands with the latest snapshot, the worst first. */
    public enum AgentStanding {
        REJECTING,
        BEHIND,
        CURRENT;

        static AgentStanding of(ConnectedAgent agent) {
            if (agent.current()) {
                return CURRENT;
            }
            return agent.rejection() == null ? BEHIND : REJECTING;
        }

        long countIn(List<ConnectedAgent> agents) {
            return agents.stream().filter(agent -> of(agent) == this).count();
        }
    }

    /** One page, and how many of each standing match the service and the search. */
    public record FoundAgents(List<ConnectedAgent> agents, long rejecting, long behind, long current) {}
}
