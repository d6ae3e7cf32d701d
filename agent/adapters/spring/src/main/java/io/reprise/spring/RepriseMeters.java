package io.reprise.spring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.call.RetryEvent;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.beans.factory.ObjectProvider;

/** Counts retries and endings in Micrometer. A call that succeeds at once costs it nothing. */
final class RepriseMeters implements MeterBinder, RepriseCustomizer {
    private final ObjectProvider<Reprise> reprise;
    private final List<MeterRegistry> registries = new CopyOnWriteArrayList<>();

    RepriseMeters(ObjectProvider<Reprise> reprise) {
        this.reprise = reprise;
    }

    @Override
    public void customize(RepriseBuilder builder) {
        builder.listener(event -> registries.forEach(registry -> count(event, registry)));
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        registries.add(registry);
        Gauge.builder("reprise.connected", () -> reprise.getObject().status().connected() ? 1 : 0)
                .description("Whether the agent is connected to its server")
                .register(registry);
        Gauge.builder("reprise.revision", () -> reprise.getObject().status().revision())
                .description("The revision of the latest policies from the server")
                .register(registry);
    }

    private static void count(RetryEvent event, MeterRegistry registry) {
        Tags route = Tags.of("target", event.target(), "operation", event.operation());
        if (event instanceof RetryEvent.Retrying retry) {
            registry.counter("reprise.retries", route.and("cause", retry.cause()))
                    .increment();
        } else if (event instanceof RetryEvent.Failed failed) {
            registry.counter(
                            "reprise.calls.failed",
                            route.and("reason", failed.reason().name().toLowerCase(Locale.ROOT)))
                    .increment();
        } else if (event instanceof RetryEvent.Rescued) {
            registry.counter("reprise.calls.rescued", route).increment();
        }
    }
}
