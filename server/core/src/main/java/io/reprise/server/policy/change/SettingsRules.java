package io.reprise.server.policy.change;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Idempotency;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Hints;
import io.reprise.server.policy.model.BackoffSettings;
import io.reprise.server.policy.model.BuiltInTemplates;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.resolve.Level;
import io.reprise.server.policy.resolve.Ranges;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks the policy fields written at one level. */
final class SettingsRules {
    private final Catalog catalog;
    private final Findings findings;

    SettingsRules(Catalog catalog, Findings findings) {
        this.catalog = catalog;
        this.findings = findings;
    }

    void checkTemplate(String path, Settings template) {
        findings.require(
                template.template() == null,
                path + ".template",
                "a template cannot name another; write its fields out");
        checkValues(path, Level.DEFAULTS, template);
    }

    void check(String path, Level level, @Nullable Settings settings) {
        if (settings == null) {
            return;
        }
        String template = settings.template();
        if (template != null && catalog.template(template) == null) {
            Set<String> known = new TreeSet<>(BuiltInTemplates.ALL.keySet());
            known.addAll(catalog.all(Kind.TEMPLATE).keySet());
            findings.refuse(
                    path + ".template",
                    "there is no template '" + template + "'; " + Hints.choose(template, known, "templates"));
        }
        checkValues(path, level, settings);
    }

    private void checkValues(String path, Level level, Settings settings) {
        Ranges.problems(settings).forEach((field, problem) -> findings.refuse(path + "." + field, problem));

        boolean onRoute = level == Level.ROUTE || level == Level.OPERATION;
        findings.require(
                settings.idempotency() != Idempotency.SAFE || onRoute,
                path + ".idempotency",
                "safe is a claim about particular calls; write it on a route or an operation");
        findings.require(
                settings.idempotency() != Idempotency.KEYED || onRoute || level == Level.TARGET,
                path + ".idempotency",
                "keyed is a claim about one target; write it on a route, an operation or the target's asTarget");
        findings.require(
                settings.budget() == null || level != Level.OPERATION,
                path + ".budget",
                "a budget is shared by all calls to a target; write it on the route");

        BackoffSettings backoff = requireNonNullElse(settings.backoff(), BackoffSettings.EMPTY);
        Duration base = backoff.base();
        Duration max = backoff.max();
        findings.require(
                base == null || max == null || base.compareTo(max) <= 0,
                path + ".backoff.max",
                "must not be shorter than backoff.base");
        findings.require(
                backoff.schedule() == null || (base == null && max == null && backoff.multiplier() == null),
                path + ".backoff.schedule",
                "takes the place of base, multiplier and max; write either it or them");
    }
}
