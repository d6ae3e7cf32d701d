package io.reprise.server.policy.importing;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.file.tree.UnreadableException;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.snapshot.Names;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads another system's file into a policy file that an editor can apply to a catalog. */
public final class Importer {
    private final Catalog catalog;
    private final Declarations declarations;
    private final Instant now;

    public Importer(Catalog catalog, Declarations declarations, Instant now) {
        this.catalog = catalog;
        this.declarations = declarations;
        this.now = now;
    }

    /** Throws an {@link UnreadableException} that names the cause if the file or an option is refused. */
    public Imported read(ImportFormat format, byte[] file, ImportOptions options) {
        String service = options.service();
        String problem = Names.problem(service);
        if (problem != null) {
            throw new UnreadableException("service", null, problem);
        }
        if (format != ImportFormat.RESILIENCE4J && !options.profiles().isEmpty()) {
            throw new UnreadableException("profile", null, "only a resilience4j file has profiles");
        }
        Targets targets = new Targets(options.map(), catalog.directory());
        Source source = new Source();
        switch (format) {
            case RESILIENCE4J ->
                new Resilience4jReader(new SpringProperties(file, options.profiles(), source), targets, source).read();
            case GRPC -> new GrpcReader(targets, source).read(Manifests.read(file, "(?i)method_?config"));
            case ISTIO -> new IstioReader(service, targets, source).read(Manifests.read(file, "VirtualService"));
            case ENVOY -> new EnvoyReader(targets, source).read(Manifests.read(file, "virtual_?[hH]osts"));
        }
        targets.requireAllUsed();

        Draft draft = new Draft(catalog, service, declarations);
        draft.write(source);

        EntryId id = new EntryId(Kind.SERVICE, service);
        List<Refusal> refusals =
                new Proposal(catalog, List.of(new Edit(id, draft.entry()))).refusals(false, declarations, now);
        if (!refusals.isEmpty()) {
            Refusal first = refusals.get(0);
            throw new UnreadableException(
                    null, "the result could not be applied: " + first.field() + ": " + first.cause());
        }
        noteUnknownTargets(source);
        return new Imported(
                Export.file(Catalog.EMPTY.with(id, draft.touched())),
                source.rules().stream().map(SourceRule::describe).toList(),
                source.notes());
    }

    private void noteUnknownTargets(Source source) {
        Set<String> written = new HashSet<>(catalog.services().keySet());
        catalog.services()
                .values()
                .forEach(caller -> written.addAll(caller.allCalls().keySet()));
        List<String> unknown = source.rules().stream()
                .flatMap(rule -> rule.writtenTo.stream())
                .distinct()
                .filter(target -> !written.contains(target) && !declarations.knows(target))
                .toList();
        if (!unknown.isEmpty()) {
            source.note("No entry or agent knows these targets yet: " + Source.list(unknown)
                    + ". A route applies only under the name that the code or the host gives its target;"
                    + " map NAME=TARGET to rename one.");
        }
    }
}
