package io.reprise.server.policy.plan;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.lint.Finding;
import io.reprise.server.traffic.RouteId;
import java.util.Collection;
import java.util.List;

/** Tells a plan what lint would find on some routes, were a catalog in force. */
@FunctionalInterface
public interface RouteLint {
    List<Finding> ofRoutes(Catalog catalog, Collection<RouteId> routes);
}
