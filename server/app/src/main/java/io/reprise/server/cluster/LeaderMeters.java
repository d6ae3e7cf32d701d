package io.reprise.server.cluster;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Gauges of the whole fleet. Only the leader exports them, so that a sum over all nodes counts each thing once. */
@Singleton
public class LeaderMeters {
    private final Leadership leadership;
    private final MeterRegistry registry;
    private final List<Gauge.Builder<?>> gauges = new ArrayList<>();
    private final List<Meter> exported = new ArrayList<>();

    LeaderMeters(Leadership leadership, MeterRegistry registry) {
        this.leadership = leadership;
        this.registry = registry;
    }

    void start(@Observes StartupEvent start, Loops loops, Nodes nodes) {
        Gauge.builder("reprise.leader", () -> leadership.leads() ? 1 : 0)
                .description("1 on the node that leads")
                .register(registry);
        add(Gauge.builder("reprise.nodes", () -> nodes.all().size()).description("Nodes that are up"));
        loops.every(Duration.ofMillis(500), Loop.WATCH, "Exporting the leader's metrics", this::review);
    }

    public synchronized void add(Gauge.Builder<?> gauge) {
        gauges.add(gauge);
        review();
    }

    private synchronized void review() {
        if (leadership.leads()) {
            gauges.subList(exported.size(), gauges.size()).forEach(gauge -> exported.add(gauge.register(registry)));
        } else {
            exported.forEach(registry::remove);
            exported.clear();
        }
    }
}
