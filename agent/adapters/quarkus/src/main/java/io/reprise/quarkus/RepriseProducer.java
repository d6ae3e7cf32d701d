package io.reprise.quarkus;

import io.quarkus.arc.DefaultBean;
import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.call.RetryEvent;
import io.reprise.policy.Layer;
import io.vertx.core.impl.ContextInternal;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import org.eclipse.microprofile.config.Config;

/** Makes the application's agent from its configuration, unless the application makes one itself. */
@Singleton
class RepriseProducer {
    @Produces
    @Singleton
    @DefaultBean
    Reprise reprise(Config config, Event<RetryEvent> events) {
        // The configuration already holds the environment, and a property set to nothing must win over it.
        RepriseBuilder builder = Reprise.builder()
                .server(config.getOptionalValue("reprise.url", String.class).orElse(null))
                .token(config.getOptionalValue("reprise.token", String.class).orElse(null))
                .tokenFile(config.getOptionalValue("reprise.token-file", Path.class)
                        .orElse(null))
                .caFile(config.getOptionalValue("reprise.ca-file", Path.class).orElse(null))
                .snapshot(
                        config.getOptionalValue("reprise.snapshot", Path.class).orElse(null))
                .context(RepriseProducer::captureVertxContext)
                .listener(events::fire);
        builder.service(config.getOptionalValue("reprise.service", String.class)
                .or(() -> config.getOptionalValue("quarkus.application.name", String.class))
                .orElseThrow(() -> new IllegalStateException("Name this application with reprise.service")));
        config.getOptionalValue("reprise.cache-dir", Path.class).ifPresent(builder::cacheDirectory);
        config.getOptionalValue("reprise.layer", Layer.class).ifPresent(builder::layer);
        return builder.build();
    }

    void close(@Disposes Reprise reprise) {
        reprise.close();
    }

    /** Quarkus keeps the request scope, the MDC and the trace in it. */
    private static Executor captureVertxContext() {
        ContextInternal context = ContextInternal.current();
        return context == null ? Runnable::run : context::dispatch;
    }
}
