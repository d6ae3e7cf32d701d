package io.reprise.server.policy.plan;

import io.reprise.server.policy.Declarations;
import io.reprise.server.traffic.RouteId;
import java.util.Collection;
import java.util.Map;

/** What a plan needs to know of the running fleet. */
public interface LiveFleet {
    Declarations declarations();

    /** The services whose agents have declared or reported anything. */
    Collection<String> callers();

    /** The targets that a service has lately been seen to call. */
    Collection<String> targetsSeen(String caller);

    /** Whether whole transactions have lately been seen on a route. */
    boolean runsTransactions(RouteId route);

    /** How many agents of a service are connected. */
    int agentsOf(String service);

    /** The ids of the canaries that are running, by service. */
    Map<String, Long> canaries();

    /** Whether a service's agents report that they act on the chain marks of the requests they serve. */
    boolean honoursMarks(String service);
}
