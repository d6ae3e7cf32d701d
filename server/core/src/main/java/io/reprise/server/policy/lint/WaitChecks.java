package io.reprise.server.policy.lint;

import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.policy.Policy;
import io.reprise.server.policy.model.Words;
import io.reprise.server.policy.resolve.Waits;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The waits between attempts. Those that come with Reprise are taken as meant, unless they are out of place. */
final class WaitChecks {
    private static final Duration TOO_BRIEF = Duration.ofMillis(10);
    private static final Duration TOO_LONG = Duration.ofSeconds(30);
    private static final int FEWEST_TO_GROW = 3;

    private final Causes causes;

    WaitChecks(Causes causes) {
        this.causes = causes;
    }

    /** Whether any retry waits at all. One retry at once is a pattern of its own: it finds another instance. */
    static boolean waits(Policy policy) {
        return policy.retries() > (policy.backoff().immediateFirst() ? 1 : 0);
    }

    void check(Subject subject) {
        Policy policy = subject.policy();
        if (!waits(policy)) {
            return;
        }
        Duration longest = Waits.LONGEST.before(policy, policy.retries());
        if (longest.compareTo(TOO_BRIEF) < 0) {
            causes.blame(
                    FindingCode.NO_BACKOFF,
                    lengthCause(subject),
                    subject,
                    () -> new Wording(
                            "Retries follow at once, so the target has no time to recover.",
                            "The waits for " + Words.retries(policy.retries()) + " come to " + Words.show(longest)
                                    + " at most.",
                            "Write backoff: {base: 100ms}. For one retry at once, add immediateFirst: true."));
            return;
        }
        growth(subject);
        fit(subject);
        if (subject.awaited()) {
            jitter(subject);
            length(subject);
        }
    }

    static @Nullable String lengthCause(Subject subject) {
        return subject.policy().backoff().schedule().isEmpty()
                ? subject.cause("backoff.base", "backoff.multiplier", "backoff.max")
                : subject.cause("backoff.schedule");
    }

    private void growth(Subject subject) {
        Policy policy = subject.policy();
        Backoff backoff = policy.backoff();
        boolean flat = backoff.schedule().isEmpty()
                && ((backoff.multiplier() == 1 && backoff.jitter() != Jitter.DECORRELATED)
                        || backoff.base().equals(backoff.max()));
        if (flat && policy.retries() >= FEWEST_TO_GROW) {
            String cause =
                    subject.cause(backoff.multiplier() == 1 ? "backoff.multiplier" : "backoff.max", "backoff.base");
            causes.blame(
                    FindingCode.FLAT_BACKOFF,
                    cause,
                    subject,
                    () -> new Wording(
                            "The waits do not grow, so a long fault is retried as hard as a short one.",
                            "Its " + Words.retries(policy.retries()) + " all back off by " + Words.show(backoff.base())
                                    + ".",
                            "Write backoff.multiplier: 2, with a backoff.max above the base."));
        }
    }

    private void jitter(Subject subject) {
        Backoff backoff = subject.policy().backoff();
        boolean noSpread = backoff.jitter() == Jitter.PROPORTIONAL && backoff.spread() == 0;
        if (backoff.jitter() != Jitter.NONE && !noSpread) {
            return;
        }
        boolean scheduled = !backoff.schedule().isEmpty();
        String cause = noSpread
                ? subject.written("backoff.spread")
                : scheduled
                        ? subject.written("backoff.schedule")
                        : subject.written("backoff.jitter", "backoff.base", "backoff.immediateFirst");
        if (cause != null) {
            causes.blame(
                    FindingCode.NO_JITTER,
                    cause,
                    subject,
                    () -> new Wording(
                            "Callers that fail together will retry together.",
                            noSpread ? "The spread of its jitter is 0." : "Its waits have no jitter.",
                            scheduled && !noSpread
                                    ? "Write backoff.jitter: proportional beside the schedule."
                                    : "Write backoff.jitter: full."));
        }
    }

    private void fit(Subject subject) {
        Policy policy = subject.policy();
        Duration limit = lastStart(policy);
        int fitting = Waits.SHORTEST.retriesWithin(policy, limit);
        if (fitting < policy.retries()) {
            String field = lastStartField(policy);
            String written = subject.written(field, "backoff.schedule", "backoff.base", "retries");
            causes.blame(
                    FindingCode.RETRY_NEVER_STARTS,
                    written,
                    subject,
                    () -> new Wording(
                            "Some retries can never start, because the waits before them take too long.",
                            "Retry " + (fitting + 1) + " comes after at least "
                                    + Words.show(Waits.SHORTEST.before(policy, fitting + 1)) + " of waits, and the "
                                    + field
                                    + " is " + Words.show(limit) + ".",
                            "Shorten the waits, lengthen the " + field + ", or write retries: " + fitting + "."));
        }
    }

    private void length(Subject subject) {
        Policy policy = subject.policy();
        if (lastStart(policy).compareTo(TOO_LONG) <= 0) {
            return;
        }
        Duration waited = Waits.LONGEST.before(policy, Waits.SHORTEST.retriesWithin(policy, lastStart(policy)));
        if (waited.compareTo(TOO_LONG) > 0) {
            causes.blame(
                    FindingCode.LONG_WAITS,
                    lengthCause(subject),
                    subject,
                    () -> new Wording(
                            "A caller is held for a long time between attempts.",
                            "The waits can come to " + Words.show(Collections.min(List.of(waited, lastStart(policy))))
                                    + ".",
                            "Write a retryWindow of " + Words.show(TOO_LONG)
                                    + " or less. If nobody waits for this work, give the target layer: background."));
        }
    }

    /** How long after a call begins a retry may still start. */
    static Duration lastStart(Policy policy) {
        Duration total = policy.totalTimeout();
        return total != null && total.compareTo(policy.retryWindow()) < 0 ? total : policy.retryWindow();
    }

    static String lastStartField(Policy policy) {
        return lastStart(policy).equals(policy.retryWindow()) ? "retryWindow" : "totalTimeout";
    }
}
