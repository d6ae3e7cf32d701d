package io.reprise.server.policy.lint;

import io.reprise.policy.Conditions;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.policy.model.Words;
import io.reprise.server.policy.resolve.Ceiling;
import io.reprise.server.policy.resolve.Level;
import io.reprise.server.policy.resolve.Resolution;
import java.time.Instant;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;

/** What is retried, and how often. */
final class RetryChecks {
    static final int MOST_WHILE_AWAITED = 3;

    /** 408, 409, 421, 423, 425 and 429 can pass by themselves, as can 500 and the gRPC codes not here. */
    private static final Pattern PERMANENT = Pattern.compile("4(?!08|09|21|23|25|29)(\\d\\d|xx)|50[15]"
            + "|INVALID_ARGUMENT|NOT_FOUND|ALREADY_EXISTS|PERMISSION_DENIED|FAILED_PRECONDITION|OUT_OF_RANGE"
            + "|UNIMPLEMENTED|DATA_LOSS|UNAUTHENTICATED"
            + "|(java\\.lang\\.)?(Throwable|Error|(|Runtime|NullPointer|IllegalArgument|ClassCast)Exception)");

    private final Causes causes;
    private final Instant now;
    private final IdentityHashMap<Conditions, List<String>> permanentIn = new IdentityHashMap<>();

    RetryChecks(Causes causes, Instant now) {
        this.causes = causes;
        this.now = now;
    }

    void check(Subject subject) {
        if (subject.retriesWhileAwaited()) {
            conditions(subject);
        }
        cap(subject);
        lowered(subject);
    }

    private void conditions(Subject subject) {
        Policy policy = subject.policy();
        Conditions never = policy.neverRetryOn();
        List<String> permanent = permanentIn
                .computeIfAbsent(
                        policy.retryOn(),
                        listed -> listed.names().stream()
                                .filter(PERMANENT.asMatchPredicate())
                                .toList())
                .stream()
                .filter(name -> !never.listsStatus(name))
                .toList();
        if (!permanent.isEmpty()) {
            causes.blame(
                    FindingCode.PERMANENT_ERROR,
                    subject.cause("retryOn"),
                    subject,
                    () -> new Wording(
                            "Failures that would only happen again are retried.",
                            "retryOn lists " + Words.show(permanent) + ".",
                            "Take " + Words.show(permanent)
                                    + " out of retryOn. The word transient stands for the usual list."));
        }
    }

    private void cap(Subject subject) {
        int retries = subject.policy().retries();
        Ceiling ceiling = subject.resolution().ceiling();
        if (retries > ceiling.retries()) {
            waived(subject, ceiling);
        } else if (retries > 0 && subject.layer() == Layer.DATABASE) {
            causes.blame(
                    FindingCode.STATEMENTS_RETRIED,
                    "layers.database.cap",
                    subject,
                    () -> new Wording(
                            "Single statements are retried, outside the transaction that they were part of.",
                            "It has " + Words.retries(retries) + " under " + ceiling.describe() + ".",
                            "Set the cap back to 0, and repeat whole transactions with transactions: on the route."));
        } else if (retries > MOST_WHILE_AWAITED && subject.awaited()) {
            causes.blame(
                    FindingCode.MANY_RETRIES,
                    subject.cause("retries"),
                    subject,
                    () -> new Wording(
                            "A failing target gets many attempts for each call, while its caller waits.",
                            "It makes up to " + (retries + 1) + " attempts under " + ceiling.describe() + ".",
                            "Write retries: " + MOST_WHILE_AWAITED + " or fewer, or move the work to a queue."));
        }
    }

    private void waived(Subject subject, Ceiling ceiling) {
        subject.resolution().waivers().forEach((name, waiver) -> {
            if (now.isBefore(waiver.expires())
                    && waiver.retries() >= subject.policy().retries()) {
                causes.blame(
                        FindingCode.WAIVED,
                        "waivers." + name,
                        subject,
                        () -> new Wording(
                                "A waiver allows more retries than the ceiling.",
                                "It has " + Words.retries(subject.policy().retries()) + " despite " + ceiling.describe()
                                        + ", until " + waiver.expires() + ": " + waiver.reason(),
                                "Nothing, while the reason holds. Retries fall to " + ceiling.retries()
                                        + " when it expires."));
            }
        });
    }

    /** Templates and defaults are meant to be lowered where a layer needs it; a route's own number is not. */
    private void lowered(Subject subject) {
        int wanted = subject.resolution().retriesWanted();
        int retries = subject.policy().retries();
        if (wanted <= retries) {
            return;
        }
        Resolution.Source source = subject.resolution().sourceOf("retries");
        boolean own = source.template() == null && source.level().compareTo(Level.ROUTE) >= 0;
        boolean lapsed = subject.resolution().waivers().values().stream()
                .anyMatch(waiver -> !now.isBefore(waiver.expires()) && waiver.retries() > retries);
        if (own || lapsed) {
            causes.blame(
                    FindingCode.RETRIES_LOWERED,
                    subject.cause("retries"),
                    subject,
                    () -> new Wording(
                            "Fewer retries are made than are written.",
                            "It asks for " + wanted + " and gets " + retries + " under "
                                    + subject.resolution().ceiling().describe()
                                    + (lapsed ? "; its waiver has expired." : "."),
                            "Write retries: " + retries + ", or ask an admin for a waiver."));
        }
    }
}
