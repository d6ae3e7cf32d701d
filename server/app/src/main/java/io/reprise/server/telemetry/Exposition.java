package io.reprise.server.telemetry;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.config.MeterFilter;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.MultiMap;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Set;

/** Keeps what the libraries put on the metrics endpoint to Prometheus's conventions, as promtool checks them. */
final class Exposition {
    private static final Set<String> MISNAMED =
            Set.of("process.cpu.time", "system.cpu.count", "http.server.connections");

    private Exposition() {}

    @Produces
    @Singleton
    static MeterFilter withoutUnconventionalMeters() {
        return MeterFilter.deny(Exposition::isUnconventional);
    }

    private static boolean isUnconventional(Meter.Id id) {
        return MISNAMED.contains(id.getName())
                || (id.getDescription() == null && !id.getName().startsWith("reprise."));
    }

    /** Quarkus answers in OpenMetrics unless told otherwise, and promtool cannot read that from curl. */
    static void plainTextByDefault(@Observes Filters filters) {
        filters.register(
                http -> {
                    MultiMap headers = http.request().headers();
                    if ("/q/metrics".equals(http.request().path())
                            && !Objects.toString(headers.get("Accept"), "").contains("openmetrics")) {
                        headers.set("Accept", "text/plain");
                    }
                    http.next();
                },
                1);
    }
}
