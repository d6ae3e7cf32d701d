package io.reprise.server.policy.change;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Reach;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.Receiver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Edits laid over a catalog, not yet saved. They stand or fall together. */
public final class Proposal {
    private final Catalog before;
    private final Catalog after;
    private final List<Edit> edits;
    private final List<Edit> changes = new ArrayList<>();

    public Proposal(Catalog before, List<Edit> edits) {
        this.before = before;
        this.edits = edits;
        Catalog next = before;
        for (Edit edit : edits) {
            Entry stored = toStore(edit);
            if (!Objects.equals(stored, before.get(edit.id()))) {
                changes.add(new Edit(edit.id(), stored));
                next = next.with(edit.id(), stored);
            }
        }
        after = next;
    }

    private @Nullable Entry toStore(Edit edit) {
        return edit.entry() instanceof Receiver receiver
                ? receiver.over(before.receiver(edit.id().name()))
                : edit.entry();
    }

    public Catalog before() {
        return before;
    }

    public Catalog after() {
        return after;
    }

    /** The edits that make a difference, each with the entry as it is to be stored. */
    public List<Edit> changes() {
        return Collections.unmodifiableList(changes);
    }

    /** Why it may not be saved; empty if it may. */
    public List<Refusal> refusals(boolean admin, Declarations declarations, Instant now) {
        Findings findings = new Findings();
        if (!admin) {
            new AdminRules(this, declarations, findings).check(edits);
        }
        new EntryRules(this, declarations, now, findings).check();
        return findings.all();
    }

    public Reach reach() {
        return Reach.between(before, after, changes.stream().map(Edit::id).toList());
    }
}
