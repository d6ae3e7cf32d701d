package io.reprise.server.policy.change;

import io.reprise.policy.Policy;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Hints;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import java.time.Duration;

/** Checks an alert rule. */
final class AlertRules {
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
        findings.require(
                id.name().equals(AlertRule.RETRY_SPIKE),
                path,
                "is not an alert rule; the only rule is " + AlertRule.RETRY_SPIKE);
        AlertRule.InForce values = rule.inForce();
        for (String receiver : values.receivers()) {
            if (after.receiver(receiver) == null) {
                findings.refuse(
                        path + ".receivers",
                        "there is no receiver '" + receiver + "'; "
                                + Hints.choose(
                                        receiver, after.all(Kind.RECEIVER).keySet(), "receivers"));
            }
        }
        findings.require(
                values.threshold() > 0 && values.threshold() <= Policy.MOST_RETRIES,
                path + ".threshold",
                "must be above 0 and at most " + Policy.MOST_RETRIES);
        findings.require(
                values.minRetries() >= 1 && values.minRetries() <= 1_000_000,
                path + ".minRetries",
                "must be between 1 and 1000000");
        findings.requireBetween(path + ".window", values.window(), Duration.ofSeconds(1), Duration.ofMinutes(15));
        findings.requireBetween(path + ".pendingFor", values.pendingFor(), Duration.ZERO, Duration.ofHours(1));
        findings.requireBetween(
                path + ".resolveAfter", values.resolveAfter(), Duration.ofSeconds(1), Duration.ofMinutes(15));
    }
}
