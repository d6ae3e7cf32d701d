package io.reprise.server.policy;

import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import org.jspecify.annotations.Nullable;

/** Replaces one entry, or deletes it if {@code entry} is null. */
public record Edit(EntryId id, @Nullable Entry entry) {}
