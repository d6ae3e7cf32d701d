package io.reprise.server.policy.change;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Hints;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.BuiltInTemplates;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.LayerEntry;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Waiver;
import io.reprise.server.policy.model.Words;
import io.reprise.server.policy.resolve.Level;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Checks the entries that a proposal changes, and no others. */
final class EntryRules {
    private static final List<String> LAYERS =
            Arrays.stream(Layer.values()).map(Words::of).toList();

    /** Well inside the reader's limits, so that whatever is stored can be read back. */
    private static final int LONGEST_AS_JSON = 1_000_000;

    private final Proposal proposal;
    private final Catalog after;
    private final Instant now;
    private final Findings findings;
    private final SettingsRules settings;
    private final ServiceRules services;

    EntryRules(Proposal proposal, Declarations declarations, Instant now, Findings findings) {
        this.proposal = proposal;
        this.after = proposal.after();
        this.now = now;
        this.findings = findings;
        settings = new SettingsRules(after, findings);
        services = new ServiceRules(proposal, declarations, now, findings, settings);
    }

    void check() {
        for (Edit change : proposal.changes()) {
            Entry entry = change.entry();
            if (entry == null) {
                checkDeletion(change.id());
            } else {
                findings.requireName(change.id().path(), change.id().name());
                findings.require(
                        Export.json(entry).length() <= LONGEST_AS_JSON,
                        change.id().path(),
                        "is longer than " + LONGEST_AS_JSON
                                + " characters as JSON; share its settings through templates");
                check(change.id(), entry);
            }
        }
    }

    private void check(EntryId id, Entry entry) {
        String path = id.path();
        if (entry instanceof ServiceEntry service) {
            services.check(id, service);
        } else if (entry instanceof Settings template) {
            findings.require(
                    !BuiltInTemplates.ALL.containsKey(id.name()),
                    path,
                    "is a built-in template, which cannot be changed; give yours another name");
            settings.checkTemplate(path, template);
        } else if (entry instanceof LayerEntry layer) {
            findings.require(
                    LAYERS.contains(id.name()), path, "is not a layer; " + Hints.choose(id.name(), LAYERS, "layers"));
            findings.requireRetries(path + ".cap", layer.cap());
            settings.check(path + ".defaults", Level.LAYER, layer.defaults());
        } else if (entry instanceof Waiver waiver) {
            checkWaiver(id, waiver);
        } else if (entry instanceof AlertRule rule) {
            new AlertRules(after, findings).check(id, rule);
        }
    }

    private void checkWaiver(EntryId id, Waiver waiver) {
        String path = id.path();
        findings.requireName(path + ".caller", waiver.caller());
        findings.requireName(path + ".target", waiver.target());
        if (waiver.operation() != null) {
            findings.requireName(path + ".operation", waiver.operation());
        }
        findings.requireRetries(path + ".retries", waiver.retries());
        findings.requireReason(path + ".reason", waiver.reason());
        boolean sameExpiry =
                proposal.before().get(id) instanceof Waiver old && old.expires().equals(waiver.expires());
        findings.require(sameExpiry || waiver.expires().isAfter(now), path + ".expires", "has already passed");
    }

    private void checkDeletion(EntryId id) {
        List<String> users = Stream.of(Kind.LAYER, Kind.SERVICE, Kind.ALERT)
                .filter(kind -> id.kind() == Kind.TEMPLATE || (id.kind() == Kind.RECEIVER && kind == Kind.ALERT))
                .flatMap(kind -> after.all(kind).entrySet().stream()
                        .filter(each -> uses(each.getKey(), each.getValue(), id))
                        .map(each -> new EntryId(kind, each.getKey()).toString()))
                .limit(10)
                .toList();
        findings.require(users.isEmpty(), id.path(), id + " is still used by " + String.join(", ", users));
    }

    private static boolean uses(String name, Entry entry, EntryId used) {
        if (entry instanceof AlertRule rule) {
            return used.kind() == Kind.RECEIVER && AlertRules.names(rule, used.name());
        }
        return TemplateUse.in(name, entry).anyMatch(use -> use.template().equals(used.name()));
    }
}
