package io.reprise.server.policy.lint;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Idempotency;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.model.AsTarget;
import io.reprise.server.policy.model.OperationEntry;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.traffic.RouteId;
import io.reprise.snapshot.Match;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Claims of {@code safe} and {@code keyed}. A wrong one repeats a write, and nothing can prove one right. */
final class ClaimChecks {
    private static final Set<String> REPEATABLE_METHODS = Set.of("GET", "HEAD", "OPTIONS", "PUT", "DELETE", "TRACE");
    private static final Set<String> WRITE_TEMPLATES = Set.of("write", "payment");
    private static final Set<String> READ_WORDS =
            Set.of("get", "list", "find", "search", "query", "lookup", "read", "fetch", "check", "validate", "preview");
    private static final Set<String> WRITE_WORDS = Set.of(
            "create",
            "add",
            "insert",
            "append",
            "increment",
            "send",
            "submit",
            "publish",
            "place",
            "book",
            "reserve",
            "checkout",
            "pay",
            "charge",
            "capture",
            "refund",
            "transfer",
            "debit",
            "credit",
            "withdraw",
            "deposit");

    private final Causes causes;
    private final Catalog catalog;

    ClaimChecks(Causes causes, Catalog catalog) {
        this.causes = causes;
        this.catalog = catalog;
    }

    void check(Subject subject) {
        if (!subject.retriesWhileAwaited()) {
            return;
        }
        if (subject.policy().idempotency() == Idempotency.SAFE) {
            safe(subject);
        } else if (subject.policy().idempotency() == Idempotency.KEYED) {
            keyed(subject);
        }
    }

    private void safe(Subject subject) {
        RouteId route = subject.route();
        String name = requireNonNullElse(subject.operation(), "");
        OperationEntry operation = catalog.service(route.caller())
                .routeTo(route.target())
                .allOperations()
                .get(name);
        Match match = operation == null ? null : operation.match();
        String method = match == null ? null : match.method();
        String path = match == null ? "" : requireNonNullElse(match.path(), "");
        List<String> words = Arrays.stream(StringUtils.splitByCharacterTypeCamelCase(name + " " + path))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        if ((method != null && REPEATABLE_METHODS.contains(method)) || !Collections.disjoint(words, READ_WORDS)) {
            return;
        }
        String template = subject.resolution().sourceOf("retryWindow").template();
        String sign = words.stream()
                .filter(WRITE_WORDS::contains)
                .findFirst()
                .map(word -> "has the word '" + word + "' in its name or path")
                .orElse(
                        template != null && WRITE_TEMPLATES.contains(template)
                                ? "uses the " + template + " template"
                                : "");
        String cause = subject.cause("idempotency");
        if (!sign.isEmpty()) {
            causes.blame(
                    FindingCode.SAFE_WRITE,
                    cause,
                    subject,
                    () -> new Wording(
                            "Something that looks like a write is marked safe, so it is sent again even if it may have landed.",
                            subject.name() + " " + sign + ".",
                            "Unless doing it twice is harmless, remove safe, or write keyed once the target deduplicates."));
        } else if (operation == null) {
            causes.blame(
                    FindingCode.SAFE_UNCONFIRMED,
                    cause,
                    subject,
                    () -> new Wording(
                            "A whole route is marked safe, which also covers any write that is added to it later.",
                            "Every call to " + route.target() + " is repeated, POST and PATCH included.",
                            "Write safe on the operations that are."));
        } else if (method != null) {
            causes.blame(
                    FindingCode.SAFE_UNCONFIRMED,
                    cause,
                    subject,
                    () -> new Wording(
                            "A method that usually writes is marked safe.",
                            (method + " " + path).strip() + " is sent again even if it may have landed.",
                            "Nothing, if doing it twice is harmless. If not, remove safe."));
        }
    }

    /** A target outside the fleet has no owner here to confirm it. */
    private void keyed(Subject subject) {
        String target = subject.route().target();
        ServiceEntry entry = catalog.service(target);
        Idempotency own =
                requireNonNullElse(entry.asTarget(), AsTarget.EMPTY).settings().idempotency();
        if (own != Idempotency.KEYED && !entry.outsideFleet()) {
            causes.report(
                    FindingCode.KEYED_UNCONFIRMED,
                    target,
                    subject,
                    () -> new Wording(
                            "Only its callers say that " + target
                                    + " deduplicates. If it ignores the key, writes are repeated.",
                            subject.cause("idempotency") + " is keyed, and services." + target
                                    + ".asTarget.idempotency is not.",
                            "Confirm that it honours Idempotency-Key. If it does for every write, say so in its asTarget."));
        }
    }
}
