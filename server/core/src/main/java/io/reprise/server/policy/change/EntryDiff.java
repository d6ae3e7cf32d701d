package io.reprise.server.policy.change;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.model.Kind;
import java.util.List;

/**
 * What changes in the text of one entry. A secret shows only as {@code (hidden)}.
 *
 * @param fieldCount how many fields change; {@code fields} may hold only the first of them
 */
public record EntryDiff(Kind kind, String name, EntryChange.Action action, int fieldCount, List<FieldChange> fields) {
    public static EntryDiff of(Catalog before, Edit change, int limit) {
        List<FieldChange> fields = Fields.between(before.get(change.id()), change.entry());
        return new EntryDiff(
                change.id().kind(),
                change.id().name(),
                EntryChange.of(before, change).action(),
                fields.size(),
                fields.stream().limit(limit).toList());
    }
}
