package io.reprise.server.policies;

import io.reprise.server.policy.model.EntryId;
import java.util.function.Predicate;

/**
 * Who makes a save.
 *
 * @param admin whether a layer that they store wins over a stricter one that code declares
 * @param owns the entries that they may change
 */
record Author(String name, boolean admin, Predicate<EntryId> owns) {}
