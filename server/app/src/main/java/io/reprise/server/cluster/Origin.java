package io.reprise.server.cluster;

import java.time.Instant;

/**
 * Where an item of the feed comes from.
 *
 * @param own whether that is this node
 * @param leads whether the database had it as the leader when it wrote the item
 */
public record Origin(String node, boolean own, boolean leads, Instant writtenAt) {}
