package io.reprise.server.overview;

import java.util.List;

/** Every service by name, and every route by caller and target. */
public record FleetMap(List<ServiceOverview> services, List<RouteOverview> routes) {}
