package io.reprise.server.start;

import io.quarkus.arc.DefaultBean;
import io.reprise.server.cluster.ClusterClock;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;

final class Clocks {
    private Clocks() {}

    @Produces
    @Singleton
    @DefaultBean
    static Clock clock(ClusterClock agreed) {
        return agreed;
    }
}
