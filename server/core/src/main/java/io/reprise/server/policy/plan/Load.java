package io.reprise.server.policy.plan;

import java.util.List;

/**
 * The most attempts that one request can send a target. Counts stop at 10^15.
 *
 * @param attempts over every path at once, if each service calls each of its targets once
 * @param from the service where that request arrives
 * @param pathAttempts along the worst single path
 * @param hops the length of that path
 * @param path its routes, or only the last 20 of them
 * @param exact false if a cycle on the way had too many paths to try: the counts can occur, and so may higher ones
 */
public record Load(long attempts, String from, long pathAttempts, int hops, List<Hop> path, boolean exact) {}
