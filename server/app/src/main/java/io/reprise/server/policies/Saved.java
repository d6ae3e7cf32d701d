package io.reprise.server.policies;

import io.reprise.server.policy.change.EntryChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a save.
 *
 * @param revision the revision it made; null if nothing changed, or only receivers
 */
public record Saved(@Nullable Long revision, List<EntryChange> changes) {}
