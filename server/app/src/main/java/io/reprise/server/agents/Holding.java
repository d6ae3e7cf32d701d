package io.reprise.server.agents;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an agent has acknowledged.
 *
 * @param canary the one whose snapshot it is, if any
 * @param since when it joined or left that canary, or else first acknowledged a snapshot on this stream
 */
public record Holding(long revision, @Nullable Long canary, Instant since) {}
