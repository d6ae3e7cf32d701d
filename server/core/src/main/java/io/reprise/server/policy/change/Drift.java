package io.reprise.server.policy.change;

import io.reprise.server.policy.Source;
import io.reprise.server.policy.model.Kind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change made outside files that a file would undo.
 *
 * @param revision null for a receiver, which is outside revisions
 * @param fieldCount how many fields the file would overwrite; {@code fields} may hold only the first of them
 * @param fields from the stored value to the file's
 */
public record Drift(
        Kind kind,
        String name,
        @Nullable Long revision,
        Source source,
        String author,
        Instant time,
        String comment,
        int fieldCount,
        List<FieldChange> fields) {}
