package io.reprise.server.policy.change;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.model.Kind;

/** What a save does to one entry. */
public record EntryChange(Kind kind, String name, Action action) {
    public enum Action {
        CREATED,
        UPDATED,
        DELETED
    }

    public static EntryChange of(Catalog before, Edit change) {
        Action written = before.get(change.id()) == null ? Action.CREATED : Action.UPDATED;
        return new EntryChange(
                change.id().kind(), change.id().name(), change.entry() == null ? Action.DELETED : written);
    }
}
