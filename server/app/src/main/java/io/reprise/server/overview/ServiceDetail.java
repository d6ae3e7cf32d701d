package io.reprise.server.overview;

import java.util.List;

/** A service, with the routes that it is the caller or the target of. */
public record ServiceDetail(ServiceOverview service, List<RouteDetail> routes) {}
