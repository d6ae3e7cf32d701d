package io.reprise.server.policy.model;

import io.reprise.policy.Layer;
import org.jspecify.annotations.Nullable;

/**
 * An admin's changes to a layer.
 *
 * @param defaults what applies to every route the layer governs
 */
public record LayerEntry(@Nullable Integer cap, @Nullable Settings defaults) implements Entry {
    public static final LayerEntry EMPTY = new LayerEntry(null, null);

    public LayerEntry {
        defaults = Canonical.unless(Settings.EMPTY, defaults);
    }

    /** The cap in force, if this is that layer's entry. */
    public int capOf(Layer layer) {
        return cap == null ? layer.builtInCap() : cap;
    }
}
