package io.reprise.server.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.resolve.Explainer;
import io.reprise.server.policy.resolve.Explanation;
import io.reprise.server.policy.resolve.FleetPause;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.server.policy.resolve.Snapshots;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A catalog that tests change through policy files, with what its agents have declared. */
public final class Fleet implements Declarations {
    public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    public Catalog catalog = Catalog.EMPTY;
    public Instant now = START;
    public final List<FleetPause> pauses = new ArrayList<>();
    private final Map<String, Layer> ownLayers = new HashMap<>();
    private final Map<String, List<Declaration>> targets = new HashMap<>();

    public static Document read(String file) {
        return Document.ofFile(file.getBytes(UTF_8));
    }

    public static List<String> texts(List<Refusal> refusals) {
        return refusals.stream()
                .map(each -> each.line() + " " + each.field() + ": " + each.cause())
                .toList();
    }

    public Proposal propose(String file) {
        Document document = read(file);
        assertThat(document.refusals()).isEmpty();
        return new Proposal(catalog, document.edits());
    }

    /** Applies a file as an admin, and fails if it is refused. */
    public Fleet apply(String file) {
        assertThat(refusalsForAdmin(file)).isEmpty();
        catalog = propose(file).after();
        return this;
    }

    public List<String> refusalsForAdmin(String file) {
        return texts(read(file).locate(propose(file).refusals(true, this, now)));
    }

    public List<String> refusalsForEditor(String file) {
        return texts(read(file).locate(propose(file).refusals(false, this, now)));
    }

    public List<String> refusalsToDelete(Kind kind, String name, boolean admin) {
        return new Proposal(catalog, List.of(new Edit(new EntryId(kind, name), null)))
                .refusals(admin, this, now).stream().map(Refusal::cause).toList();
    }

    public Explanation explain(String caller, String target) {
        return explain(caller, target, null);
    }

    public Explanation explain(String caller, String target, String operation) {
        return new Explainer(new Resolver(catalog, caller, this), pauses, now).explain(target, operation);
    }

    public Snapshot snapshot(String service) {
        return Snapshots.pick(catalog, service, layerOf(service), targetsOf(service), pauses);
    }

    /** The policy that an agent would enforce now. */
    public Policy policy(String caller, String target) {
        return snapshot(caller).routeTo(target, null).rule().at(now);
    }

    public Fleet declare(String service, Layer layer) {
        ownLayers.put(service, layer);
        return this;
    }

    public Fleet announce(String caller, String target, Layer layer) {
        targets.computeIfAbsent(caller, any -> new ArrayList<>()).add(new Declaration(target, layer));
        return this;
    }

    @Override
    public Layer layerOf(String service) {
        return ownLayers.get(service);
    }

    @Override
    public Collection<Declaration> targetsOf(String service) {
        return targets.getOrDefault(service, List.of());
    }

    @Override
    public Set<Layer> layersDeclaredFor(String target) {
        return targets.values().stream()
                .flatMap(List::stream)
                .filter(each -> each.target().equals(target) && each.layer() != null)
                .map(Declaration::layer)
                .collect(Collectors.toSet());
    }

    @Override
    public boolean knows(String service) {
        return ownLayers.containsKey(service)
                || targets.containsKey(service)
                || targets.values().stream()
                        .flatMap(List::stream)
                        .anyMatch(each -> each.target().equals(service));
    }
}
