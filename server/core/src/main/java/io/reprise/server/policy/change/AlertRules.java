package io.reprise.server.policy.change;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Policy;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Hints;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.RuleField;
import io.reprise.server.policy.model.RuleKind;
import io.reprise.server.policy.model.Words;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks an alert rule. */
final class AlertRules {
    private static final int MOST_RULES = 100;
    private static final int MOST_NAMES = 200;
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration LONGEST_WINDOW = Duration.ofMinutes(15);

    private final Catalog after;
    private final Findings findings;

    AlertRules(Catalog after, Findings findings) {
        this.after = after;
        this.findings = findings;
    }

    static boolean names(AlertRule rule, String receiver) {
        return rule.receivers() != null && rule.receivers().contains(receiver);
    }

    void check(EntryId id, AlertRule rule) {
        String path = id.path();
        RuleKind kind = rule.kindAs(id.name());
        if (kind == null) {
            findings.refuse(
                    path + ".kind",
                    "is required, since '" + id.name() + "' is not a built-in rule; "
                            + Hints.choose(id.name(), new TreeSet<>(AlertRule.BUILT_IN.keySet()), "kinds"));
            return;
        }
        findings.require(
                rule.kind() == null || rule.kind() == kind,
                path + ".kind",
                "cannot be changed on a built-in rule; give yours another name");
        findings.require(
                after.all(Kind.ALERT).size() <= MOST_RULES,
                path,
                "there may be at most " + MOST_RULES + " alert rules");
        checkFieldsApply(path, rule, kind);
        checkReceivers(path, rule);
        checkNames(path + ".callers", rule.callers(), 1);
        checkNames(path + ".targets", rule.targets(), 1);
        checkNames(path + ".services", rule.services(), 1);
        checkNames(path + ".except", rule.except(), kind.fields().contains(RuleField.CALLERS) ? 2 : 1);
        checkNames(path + ".causes", rule.causes(), 1);
        checkRanges(path, rule, kind);
    }

    private void checkFieldsApply(String path, AlertRule rule, RuleKind kind) {
        Set<RuleField> fields = kind.fields();
        for (RuleField field : RuleField.values()) {
            if (field.of(rule) != null && !fields.contains(field)) {
                findings.refuse(
                        path + "." + field.key(),
                        "does not apply to " + Words.of(kind) + ", whose fields are "
                                + Words.show(fields.stream().map(RuleField::key).toList()));
            }
        }
    }

    private void checkReceivers(String path, AlertRule rule) {
        for (String receiver : requireNonNullElse(rule.receivers(), List.<String>of())) {
            if (after.receiver(receiver) == null) {
                findings.refuse(
                        path + ".receivers",
                        "there is no receiver '" + receiver + "'; "
                                + Hints.choose(
                                        receiver, after.all(Kind.RECEIVER).keySet(), "receivers"));
            }
        }
    }

    /** An item that could never match is refused, or a slip would switch the rule off unseen. */
    private void checkNames(String path, @Nullable List<String> items, int mostSides) {
        if (items == null) {
            return;
        }
        if (items.size() > MOST_NAMES) {
            findings.refuse(path, "may list at most " + MOST_NAMES + " names");
            return;
        }
        for (String item : items) {
            List<String> sides = List.of(item.split(">", -1));
            findings.require(
                    sides.size() <= mostSides,
                    path,
                    mostSides == 1 ? "takes single names, not routes" : "takes a service, or 'caller > target'");
            findings.require(!item.contains(","), path, "has a comma in a name; write a list as [a, b]");
            for (String side : sides) {
                String name = sides.size() == 1 ? side : side.strip();
                findings.requireName(path, name);
                findings.require(
                        !name.contains("*") || (name.indexOf('*') == name.length() - 1),
                        path,
                        "may have a * only at the end of a name");
            }
        }
    }

    private void checkRanges(String path, AlertRule rule, RuleKind kind) {
        Double threshold = rule.threshold();
        boolean perCall = kind == RuleKind.RETRY_SPIKE;
        int most = perCall ? Policy.MOST_RETRIES : 1;
        findings.require(
                threshold == null || (threshold > 0 && threshold <= most),
                path + ".threshold",
                "must be above 0 and at most " + most + (perCall ? "" : "; write a share as 0.05 or 5%"));
        Double factor = rule.baselineFactor();
        findings.require(
                factor == null || factor == 0 || (factor > 1 && factor <= 100),
                path + ".baselineFactor",
                "must be above 1 and at most 100, or 0 for no baseline");
        Integer minCount = rule.minCount();
        findings.require(
                minCount == null || (minCount >= 1 && minCount <= 1_000_000),
                path + ".minCount",
                "must be between 1 and 1000000");
        findings.requireBetween(path + ".window", rule.window(), SECOND, LONGEST_WINDOW);
        findings.requireBetween(path + ".notice", rule.notice(), Duration.ofMinutes(1), Duration.ofDays(90));
        findings.requireBetween(path + ".pendingFor", rule.pendingFor(), Duration.ZERO, Duration.ofHours(1));
        findings.requireBetween(path + ".resolveAfter", rule.resolveAfter(), SECOND, LONGEST_WINDOW);
    }
}
