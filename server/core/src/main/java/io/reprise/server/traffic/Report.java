package io.reprise.server.traffic;

import io.reprise.telemetry.Sample;
import java.time.Instant;
import java.util.List;

/**
 * What one agent counted in about a second.
 *
 * @param sequence from 1, for each instance
 * @param at by the server's clock
 */
public record Report(String service, String instance, long sequence, Instant at, List<Sample> samples) {}
