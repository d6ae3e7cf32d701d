package io.reprise.snapshot;

import io.reprise.policy.Layer;
import org.jspecify.annotations.Nullable;

/** A target that an agent's code calls, with the layer that code declares for it, if any. */
public record Declaration(String target, @Nullable Layer layer) {}
