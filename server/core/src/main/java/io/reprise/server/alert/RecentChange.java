package io.reprise.server.alert;

import java.time.Duration;
import java.time.Instant;

/** A revision that changed an entry, such as {@code services.orders}, in a way that bears on an incident. */
public record RecentChange(long revision, String entry, String author, Instant time, String comment) {
    /** How long before an alert a change counts as recent. */
    public static final Duration JUST_BEFORE = Duration.ofMinutes(30);
}
