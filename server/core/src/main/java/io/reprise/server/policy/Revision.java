package io.reprise.server.policy;

import java.time.Instant;

/** Who changed a set of entries, when, why and how. Numbers start at 1 and have no gaps. */
public record Revision(long number, String author, Instant time, String comment, Source source) {}
