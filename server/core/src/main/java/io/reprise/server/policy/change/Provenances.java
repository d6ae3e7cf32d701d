package io.reprise.server.policy.change;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Provenance;
import io.reprise.server.policy.Provenance.OutsideChange;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps track of what was changed outside files, field by field, and finds where a file would undo it. */
public final class Provenances {
    /** Stands for a field that was not there. */
    private static final String ABSENT = "";

    private Provenances() {}

    /** The outside changes that a file's proposal would overwrite, each with at most {@code limit} of its fields. */
    public static List<Drift> drift(Proposal proposal, int limit) {
        List<Drift> drift = new ArrayList<>();
        for (Edit change : proposal.changes()) {
            EntryId id = change.id();
            List<OutsideChange> outside = proposal.before().provenance(id).outside();
            if (outside.isEmpty()) {
                continue;
            }
            Map<String, FieldChange> changes = Fields.changes(proposal.before().get(id), change.entry());
            for (OutsideChange each : outside) {
                NavigableMap<String, FieldChange> undone = new TreeMap<>();
                each.originals().keySet().stream()
                        .filter(changes::containsKey)
                        .forEach(key -> undone.put(key, requireNonNull(changes.get(key))));
                if (!undone.isEmpty()) {
                    drift.add(describe(id, each.revision(), Fields.shown(undone), limit));
                }
            }
        }
        return drift;
    }

    private static Drift describe(EntryId id, Revision by, List<FieldChange> fields, int limit) {
        return new Drift(
                id.kind(),
                id.name(),
                id.kind() == Kind.RECEIVER ? null : Long.valueOf(by.number()),
                by.source(),
                by.author(),
                by.time(),
                by.comment(),
                fields.size(),
                fields.stream().limit(limit).toList());
    }

    /** The provenances that differ once a proposal is saved. A file can alter them without changing any entry. */
    public static Map<EntryId, Provenance> after(Proposal proposal, Revision revision, boolean byAdmin) {
        Map<EntryId, Provenance> changed = new HashMap<>();
        for (Edit edit : proposal.edits()) {
            EntryId id = edit.id();
            Provenance old = proposal.before().provenance(id);
            Layer editorsLayer = editorsLayer(proposal, id, byAdmin);
            Provenance next = revision.source() == Source.FILE
                    ? new Provenance(
                            edit.entry() != null,
                            editorsLayer,
                            without(old.outside(), key -> proposal.speaksFor(id, key)))
                    : new Provenance(old.fileManaged(), editorsLayer, afterOutsideChange(proposal, id, revision));
            if (!next.equals(old)) {
                changed.put(id, next);
            }
        }
        return changed;
    }

    private static @Nullable Layer editorsLayer(Proposal proposal, EntryId id, boolean byAdmin) {
        Layer layer = proposal.after().service(id.name()).layer();
        if (id.kind() != Kind.SERVICE
                || layer == proposal.before().service(id.name()).layer()) {
            return proposal.before().provenance(id).editorsLayer();
        }
        return byAdmin ? null : layer;
    }

    private static List<OutsideChange> afterOutsideChange(Proposal proposal, EntryId id, Revision revision) {
        List<OutsideChange> earlier = proposal.before().provenance(id).outside();
        Map<String, String> known = new HashMap<>();
        earlier.forEach(each -> known.putAll(each.originals()));
        Map<String, FieldChange> changes =
                Fields.changes(proposal.before().get(id), proposal.after().get(id));

        Map<String, String> originals = new HashMap<>();
        changes.forEach((key, change) -> {
            String original = known.getOrDefault(key, requireNonNullElse(change.before(), ABSENT));
            // A field that is put back is as the files left it. Whether a secret is cannot be told.
            if (original.equals(Fields.HIDDEN) || !original.equals(requireNonNullElse(change.after(), ABSENT))) {
                originals.put(key, original);
            }
        });
        List<OutsideChange> all = without(earlier, changes::containsKey);
        if (!originals.isEmpty()) {
            all.add(new OutsideChange(revision, originals));
        }
        return all;
    }

    private static List<OutsideChange> without(List<OutsideChange> changes, Predicate<String> dropped) {
        List<OutsideChange> left = new ArrayList<>();
        for (OutsideChange each : changes) {
            Map<String, String> originals = new HashMap<>(each.originals());
            originals.keySet().removeIf(dropped);
            if (!originals.isEmpty()) {
                left.add(new OutsideChange(each.revision(), originals));
            }
        }
        return left;
    }
}
