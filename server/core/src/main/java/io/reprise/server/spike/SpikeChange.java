package io.reprise.server.spike;

import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counts;
import java.time.Instant;

/** A route's alert has changed state. {@code evidence} is the counts that decided it. */
public record SpikeChange(RouteId route, AlertState state, Instant at, Counts evidence) {}
