package io.reprise.server.policy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Layer;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.AsTarget;
import io.reprise.server.policy.model.BrakeMode;
import io.reprise.server.policy.model.BuiltInTemplates;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.LayerEntry;
import io.reprise.server.policy.model.Receiver;
import io.reprise.server.policy.model.RuleKind;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Waiver;
import io.reprise.server.policy.model.Words;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * Every entry at one moment. It is immutable, and a changed copy shares all it can with the original, so an edit costs
 * its own size however large the fleet.
 */
public final class Catalog {
    public static final Catalog EMPTY = new Catalog(
            HashTreePMap.empty(), HashTreePMap.empty(), HashTreePMap.empty(), HashTreePMap.empty(), Directory.EMPTY, 0);

    private final PMap<Kind, TreePMap<String, Entry>> entries;
    private final PMap<EntryId, Revision> lastChanges;
    private final PMap<EntryId, Provenance> provenances;
    private final PMap<String, TreePMap<String, Waiver>> waiversByCaller;
    private final Directory directory;
    private final long revision;

    private Catalog(
            PMap<Kind, TreePMap<String, Entry>> entries,
            PMap<EntryId, Revision> lastChanges,
            PMap<EntryId, Provenance> provenances,
            PMap<String, TreePMap<String, Waiver>> waiversByCaller,
            Directory directory,
            long revision) {
        this.entries = entries;
        this.lastChanges = lastChanges;
        this.provenances = provenances;
        this.waiversByCaller = waiversByCaller;
        this.directory = directory;
        this.revision = revision;
    }

    /** A copy with one entry replaced, or removed if it is null. Nothing is validated. */
    public Catalog with(EntryId id, @Nullable Entry entry) {
        String name = id.name();
        TreePMap<String, Entry> ofKind = entries.getOrDefault(id.kind(), TreePMap.empty());
        PMap<String, TreePMap<String, Waiver>> waivers = waiversByCaller;
        if (get(id) instanceof Waiver old) {
            waivers = waivers.plus(
                    old.caller(),
                    waivers.getOrDefault(old.caller(), TreePMap.empty()).minus(name));
        }
        if (entry instanceof Waiver added) {
            waivers = waivers.plus(
                    added.caller(),
                    waivers.getOrDefault(added.caller(), TreePMap.empty()).plus(name, added));
        }
        return new Catalog(
                entries.plus(id.kind(), entry == null ? ofKind.minus(name) : ofKind.plus(name, entry)),
                lastChanges,
                provenances,
                waivers,
                id.kind() == Kind.SERVICE ? directory.replace(name, service(name), asService(entry)) : directory,
                revision);
    }

    /** A copy that records the revision which last changed, or deleted, an entry. */
    public Catalog changedIn(EntryId id, Revision change) {
        return new Catalog(
                entries,
                lastChanges.plus(id, change),
                provenances,
                waiversByCaller,
                directory,
                Math.max(revision, change.number()));
    }

    public Catalog withProvenance(EntryId id, Provenance provenance) {
        return new Catalog(
                entries, lastChanges, provenances.plus(id, provenance), waiversByCaller, directory, revision);
    }

    public Provenance provenance(EntryId id) {
        return provenances.getOrDefault(id, Provenance.NONE);
    }

    /** Whether a service's layer was stored by an editor, and so gives way to a stricter one that code declares. */
    public boolean hasEditorsLayer(String service) {
        Layer editors = provenance(new EntryId(Kind.SERVICE, service)).editorsLayer();
        return editors != null && editors == service(service).layer();
    }

    /** The number of the latest revision; 0 before the first. */
    public long revision() {
        return revision;
    }

    public @Nullable Revision lastChange(EntryId id) {
        return lastChanges.get(id);
    }

    /** The stored entries of one kind, sorted by name. */
    public Map<String, Entry> all(Kind kind) {
        return entries.getOrDefault(kind, TreePMap.empty());
    }

    public @Nullable Entry get(EntryId id) {
        return all(id.kind()).get(id.name());
    }

    /** The stored services, sorted by name. */
    @SuppressWarnings("unchecked") // Entries are filed under their own kind.
    public Map<String, ServiceEntry> services() {
        return (Map<String, ServiceEntry>) (Map<String, ?>) all(Kind.SERVICE);
    }

    /** A service's entry; empty if it has none. */
    public ServiceEntry service(String name) {
        return asService(all(Kind.SERVICE).get(name));
    }

    private static ServiceEntry asService(@Nullable Entry entry) {
        return entry instanceof ServiceEntry service ? service : ServiceEntry.EMPTY;
    }

    /** A built-in or stored template. */
    public @Nullable Settings template(String name) {
        return all(Kind.TEMPLATE).get(name) instanceof Settings stored ? stored : BuiltInTemplates.ALL.get(name);
    }

    public LayerEntry layer(Layer layer) {
        return all(Kind.LAYER).get(Words.of(layer)) instanceof LayerEntry stored ? stored : LayerEntry.EMPTY;
    }

    public int cap(Layer layer) {
        return layer(layer).capOf(layer);
    }

    /** A caller's waivers by name, expired ones included. */
    public Map<String, Waiver> waiversOf(String caller) {
        return waiversByCaller.getOrDefault(caller, TreePMap.empty());
    }

    /**
     * A built-in or stored alert rule with its defaults filled in. A route without retries can only fail, never spike,
     * so {@code failure-rate} notifies whom {@code retry-spike} does unless it says otherwise.
     */
    public AlertRule alert(String name) {
        AlertRule written = all(Kind.ALERT).get(name) instanceof AlertRule stored ? stored : AlertRule.EMPTY;
        AlertRule lender = name.equals(Words.of(RuleKind.FAILURE_RATE)) ? alert(Words.of(RuleKind.RETRY_SPIKE)) : null;
        List<String> receivers = lender != null && Boolean.TRUE.equals(lender.enabled()) ? lender.receivers() : null;
        return written.filledIn(requireNonNull(written.kindAs(name), name), requireNonNullElse(receivers, List.of()));
    }

    /** A receiver with its URL and secret, which must go no further than the delivery. */
    public @Nullable Receiver receiver(String name) {
        return all(Kind.RECEIVER).get(name) instanceof Receiver stored ? stored : null;
    }

    public BrakeMode brakeOf(String target) {
        ServiceEntry entry = service(target);
        BrakeMode written = requireNonNullElse(entry.asTarget(), AsTarget.EMPTY).brake();
        return requireNonNullElse(written, entry.outsideFleet() ? BrakeMode.RESTRICT : BrakeMode.AUTO);
    }

    public Directory directory() {
        return directory;
    }
}
