package io.reprise.engine;

import io.reprise.call.ContextCarrier;
import io.reprise.call.RetryEvent;
import io.reprise.policy.Layer;
import io.reprise.time.Timekeeper;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What an engine is made from.
 *
 * @param layer the service's own layer, if code declares one
 * @param local null if policies come from snapshots, so that nothing is retried until there is one
 * @param random must be safe to share between threads, unless time is virtual
 */
public record EngineSettings(
        String service,
        @Nullable Layer layer,
        @Nullable LocalPolicies local,
        Timekeeper time,
        RandomGenerator random,
        List<Consumer<RetryEvent>> listeners,
        @Nullable ContextCarrier carrier) {}
