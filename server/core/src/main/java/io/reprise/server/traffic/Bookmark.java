package io.reprise.server.traffic;

import java.util.Map;

/**
 * How far one service's reports have been counted. Stored with the counts, so that after a restart a resent report is
 * counted exactly if it was lost.
 *
 * @param sequences the last counted, by instance
 * @param lastRequest the epoch second of its last inbound request, or 0
 * @param lastCall the epoch second of its last call, or 0
 */
public record Bookmark(Map<String, Long> sequences, long lastRequest, long lastCall) {}
