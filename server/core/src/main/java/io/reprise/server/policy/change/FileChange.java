package io.reprise.server.policy.change;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * A policy file laid over a catalog. Of a service it replaces only the parts that it writes, so one team's file can give
 * another team's service its hosts and leave that team's routes be. Any other entry it replaces whole.
 */
public final class FileChange {
    private static final String DELETE = "delete";

    private final Catalog catalog;
    private final Document file;
    private final Map<EntryId, Edit> edits = new LinkedHashMap<>();

    /** By service, the parts that the file speaks for. It speaks for the whole of an entry that is not listed. */
    private final Map<EntryId, Predicate<String>> taken = new HashMap<>();

    private final Findings findings = new Findings();

    /**
     * @param prune whether to delete the routes and defaults that the file leaves out, wherever it writes {@code calls}
     * @param deletions dotted paths of entries, or of parts of services
     */
    public FileChange(Catalog catalog, Document file, boolean prune, Collection<String> deletions) {
        this.catalog = catalog;
        this.file = file;
        for (Edit edit : file.edits()) {
            if (edit.entry() instanceof ServiceEntry written) {
                take(edit.id(), written, spokenFor(edit.id(), written, prune));
            } else {
                edits.put(edit.id(), edit);
            }
        }
        deletions.forEach(this::delete);
    }

    private Predicate<String> spokenFor(EntryId id, ServiceEntry written, boolean prune) {
        Set<String> parts = ServiceParts.of(written);
        ServiceParts.KEYS.stream().filter(key -> file.writes(path(id, key))).forEach(parts::add);
        boolean pruned = prune && file.writes(path(id, ServiceParts.CALLS));
        return part ->
                parts.contains(part) || (pruned && (ServiceParts.isRoute(part) || part.equals(ServiceParts.DEFAULTS)));
    }

    private void take(EntryId id, ServiceEntry written, Predicate<String> parts) {
        Edit earlier = edits.get(id);
        ServiceEntry base =
                earlier != null && earlier.entry() instanceof ServiceEntry merged ? merged : catalog.service(id.name());
        edits.put(id, new Edit(id, ServiceParts.merge(base, written, parts)));
        taken.merge(id, parts, Predicate::or);
    }

    private void delete(String path) {
        if (file.writes(path)) {
            findings.refuse(DELETE, path + " is written in the file; take it out of the file first");
        } else if (!deleteEntry(path) && !deletePart(path)) {
            findings.refuse(
                    DELETE,
                    path + " is not stored; write a path such as services.orders, services.orders.calls.payments or"
                            + " templates.lookup");
        }
    }

    private boolean deleteEntry(String path) {
        for (Kind kind : Kind.values()) {
            String prefix = kind.section() + ".";
            EntryId id = path.startsWith(prefix) ? new EntryId(kind, path.substring(prefix.length())) : null;
            if (id != null && catalog.get(id) != null) {
                edits.put(id, new Edit(id, null));
                taken.remove(id);
                return true;
            }
        }
        return false;
    }

    /** Names may hold dots, so any dot may be where the service's name ends. */
    private boolean deletePart(String path) {
        String prefix = Kind.SERVICE.section() + ".";
        for (int dot = path.indexOf('.', prefix.length());
                dot >= 0 && path.startsWith(prefix);
                dot = path.indexOf('.', dot + 1)) {
            EntryId id = new EntryId(Kind.SERVICE, path.substring(prefix.length(), dot));
            boolean everyRoute = path.equals(path(id, ServiceParts.CALLS));
            Set<String> parts = ServiceParts.of(catalog.service(id.name()));
            parts.removeIf(part -> everyRoute ? !ServiceParts.isRoute(part) : !path.equals(path(id, part)));
            if (!parts.isEmpty()) {
                if (!new Edit(id, null).equals(edits.get(id))) {
                    take(id, ServiceEntry.EMPTY, parts::contains);
                }
                return true;
            }
        }
        return false;
    }

    private static String path(EntryId id, String part) {
        return id.path() + "." + Fields.dotted(part);
    }

    public Proposal proposal() {
        return new Proposal(catalog, List.copyOf(edits.values()), (id, key) -> {
            Predicate<String> parts = taken.get(id);
            if (id.kind() == Kind.RECEIVER && file.writes(id.path())) {
                // What a file omits of a receiver stays as it is.
                return key.equals(Fields.ENTRY) || file.writes(path(id, key));
            }
            return parts == null || key.equals(Fields.ENTRY) || parts.test(ServiceParts.holding(key));
        });
    }

    /** The deletions that cannot be made. */
    public List<Refusal> refusals() {
        return findings.all();
    }

    /** The paths of what stays stored in the file's services although the file leaves it out. */
    public List<String> kept() {
        Set<String> kept = new TreeSet<>();
        taken.forEach((id, parts) -> {
            boolean writesCalls = file.writes(path(id, ServiceParts.CALLS));
            ServiceParts.of(catalog.service(id.name())).stream()
                    .filter(part -> file.writes(id.path()) && !parts.test(part))
                    .forEach(part ->
                            kept.add(path(id, ServiceParts.isRoute(part) && !writesCalls ? ServiceParts.CALLS : part)));
        });
        return List.copyOf(kept);
    }
}
