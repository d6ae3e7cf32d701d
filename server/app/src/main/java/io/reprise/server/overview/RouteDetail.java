package io.reprise.server.overview;

import io.reprise.policy.Layer;

/**
 * A route, with the outline of its policy.
 *
 * @param written whether the caller's entry has it
 * @param layer the layer that governs it
 * @param retries in force now; 0 while it is paused
 */
public record RouteDetail(RouteOverview route, boolean written, Layer layer, int retries) {}
