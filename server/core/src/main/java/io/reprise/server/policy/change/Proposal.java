package io.reprise.server.policy.change;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Reach;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Receiver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Edits laid over a catalog, not yet saved. They stand or fall together. */
public final class Proposal {
    private final Catalog before;
    private final Catalog after;
    private final List<Edit> edits;
    private final List<Edit> changes = new ArrayList<>();

    private final BiPredicate<EntryId, String> spokenFor;

    /** Each edit speaks for the whole of its entry. */
    public Proposal(Catalog before, List<Edit> edits) {
        this(before, edits, (id, key) -> true);
    }

    Proposal(Catalog before, List<Edit> edits, BiPredicate<EntryId, String> spokenFor) {
        this.spokenFor = spokenFor;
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

    /** What turns one catalog into another, but for receivers, which are outside revisions. */
    public static Proposal between(Catalog before, Catalog after) {
        return new Proposal(
                before,
                Arrays.stream(Kind.values())
                        .filter(kind -> kind != Kind.RECEIVER)
                        .flatMap(kind -> Stream.of(before, after)
                                .flatMap(side -> side.all(kind).keySet().stream())
                                .distinct()
                                .sorted()
                                .map(name -> new EntryId(kind, name)))
                        .map(id -> new Edit(id, after.get(id)))
                        .toList());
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

    /** Every edit as it was given, whether or not it makes a difference. */
    public List<Edit> edits() {
        return edits;
    }

    /** Whether the edits say what a field is to be, as opposed to leaving it as it is stored. */
    boolean speaksFor(EntryId id, String key) {
        return spokenFor.test(id, key);
    }

    /** The edits that make a difference, each with the entry as it is to be stored. */
    public List<Edit> changes() {
        return Collections.unmodifiableList(changes);
    }

    /** Why it may not be saved; empty if it may. */
    public List<Refusal> refusals(boolean admin, Declarations declarations, Instant now) {
        Findings findings = new Findings();
        if (admin) {
            ReceiverRules.check(this, findings);
        } else {
            edits.stream()
                    .filter(Proposal::writesSecrets)
                    .forEach(edit -> findings.needsAdmin(edit.id().path(), "change receivers"));
            if (!findings.all().isEmpty()) {
                return findings.all();
            }
            new AdminRules(this, declarations, findings).check();
        }
        new EntryRules(this, declarations, now, findings).check();
        return findings.all();
    }

    /** Such an edit needs an admin even if it changes nothing, or the answer would confirm a guess at a secret. */
    public static boolean writesSecrets(Edit edit) {
        return edit.entry() instanceof Receiver receiver && !receiver.equals(receiver.withoutSecrets());
    }

    public Reach reach() {
        return Reach.between(before, after, changes.stream().map(Edit::id).toList());
    }
}
