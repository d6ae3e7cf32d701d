package io.reprise.server.policy;

import io.reprise.policy.Layer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an entry came to be as it is. It outlives the entry, so that a file cannot quietly bring a deleted one back.
 *
 * @param fileManaged whether an applied file has named it
 * @param editorsLayer the service's stored layer, if no admin stored it
 * @param outside what was changed outside files, and no file has caught up with
 */
public record Provenance(boolean fileManaged, @Nullable Layer editorsLayer, List<OutsideChange> outside) {
    static final Provenance NONE = new Provenance(false, null, List.of());

    public Provenance {
        outside = List.copyOf(outside);
    }

    /**
     * The fields that one save was the last to change.
     *
     * @param originals by field, its value before anything outside files changed it
     */
    public record OutsideChange(Revision revision, Map<String, String> originals) {}
}
