package io.reprise.server;

import io.quarkus.arc.DefaultBean;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.ZoneOffset;

final class Clocks {
    private Clocks() {}

    /** Whole milliseconds, so that a time is the same after a trip through the database or the wire. */
    @Produces
    @Singleton
    @DefaultBean
    static Clock clock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }
}
