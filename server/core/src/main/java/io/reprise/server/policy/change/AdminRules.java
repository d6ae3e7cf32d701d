package io.reprise.server.policy.change;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Waiver;
import io.reprise.server.policy.model.Words;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what only an admin may do: anything that would give some route a higher cap, and anything about receivers. */
final class AdminRules {
    private final Proposal proposal;
    private final Catalog catalog;
    private final Declarations declarations;
    private final Findings findings;

    AdminRules(Proposal proposal, Declarations declarations, Findings findings) {
        this.proposal = proposal;
        this.catalog = proposal.before();
        this.declarations = declarations;
        this.findings = findings;
    }

    void check() {
        Set<EntryId> refused = new LinkedHashSet<>();
        for (Edit change : proposal.changes()) {
            switch (change.id().kind()) {
                case LAYER, WAIVER, RECEIVER -> refused.add(change.id());
                case SERVICE -> checkService(change);
                case TEMPLATE, ALERT -> {}
            }
        }
        refused.forEach(
                id -> findings.needsAdmin(id.path(), "change " + id.kind().section()));
    }

    private void checkService(Edit change) {
        String name = change.id().name();
        String path = change.id().path();
        ServiceEntry old = catalog.service(name);
        ServiceEntry next = proposal.after().service(name);
        Layer stored = old.layer();
        Layer wanted = next.layer();
        if (stored == null) {
            if (wanted != null && raisesACap(name, wanted)) {
                findings.needsAdmin(
                        path + ".layer",
                        "put " + name + " in the " + Words.of(wanted)
                                + " layer, since that raises the cap of its routes");
            }
        } else if (change.entry() == null) {
            findings.needsAdmin(path, "delete a service whose layer is stored");
        } else if (stored != wanted) {
            findings.needsAdmin(
                    path + ".layer", "change or remove a stored layer; keep 'layer: " + Words.of(stored) + "'");
        }
        if (change.entry() != null && (stored == null || stored == wanted)) {
            checkHosts(path + ".hosts", old, next);
            checkWaivedHosts(path + ".hosts", name, old, next);
        }
    }

    /** A waiver is for one target, and a new host would stretch it over another's calls. */
    private void checkWaivedHosts(String path, String name, ServiceEntry old, ServiceEntry next) {
        if (!old.allHosts().containsAll(next.allHosts())
                && catalog.all(Kind.WAIVER).values().stream()
                        .anyMatch(entry -> entry instanceof Waiver waiver
                                && waiver.target().equals(name))) {
            findings.needsAdmin(path, "add a host to " + name + ", since a waiver covers calls to it");
        }
    }

    /** A host decides which service a call counts against, and so which layer governs it. */
    private void checkHosts(String path, ServiceEntry old, ServiceEntry next) {
        Set<String> before = Set.copyOf(old.allHosts());
        Set<String> after = Set.copyOf(next.allHosts());
        for (String host : next.allHosts()) {
            if (!before.contains(host) && layersMeantBy(host).anyMatch(layer -> raisesAsTarget(layer, next.layer()))) {
                findings.needsAdmin(path, "add the host " + host + ", since that raises the cap of calls to it");
            }
        }
        for (String host : old.allHosts()) {
            if (!after.contains(host) && raisesAsTarget(old.layer(), null)) {
                findings.needsAdmin(path, "remove the host " + host + ", since that raises the cap of calls to it");
            }
        }
    }

    /** The layers that calls to an unclaimed host have until now. */
    private Stream<Layer> layersMeantBy(String host) {
        String service = HostClaim.meantBy(host, catalog);
        Layer stored = catalog.service(service).layer();
        return Stream.concat(
                Stream.ofNullable(stored),
                stored == null || catalog.hasEditorsLayer(service)
                        ? layersWithoutStored(service).filter(layer -> stored == null || layer == Layer.DATABASE)
                        : Stream.empty());
    }

    /** What governs calls to a service with no stored layer: what each caller declares, or else the service layer. */
    private Stream<Layer> layersWithoutStored(String service) {
        return Stream.concat(Stream.of(Layer.SERVICE), declarations.layersDeclaredFor(service).stream());
    }

    /** A first stored layer takes the place of whatever code declares, or of nothing. */
    private boolean raisesACap(String service, Layer first) {
        return raises(Layer.governing(declarations.layerOf(service), null), Layer.governing(first, null))
                || layersWithoutStored(service).anyMatch(layer -> raisesAsTarget(layer, first));
    }

    private boolean raisesAsTarget(@Nullable Layer from, @Nullable Layer to) {
        return Stream.of(Layer.GATEWAY, Layer.SERVICE)
                .anyMatch(caller -> raises(Layer.governing(caller, from), Layer.governing(caller, to)));
    }

    private boolean raises(Layer from, Layer to) {
        return catalog.cap(to) > catalog.cap(from);
    }
}
