package io.reprise.server.policy.lint;

import io.reprise.decision.Reason;
import io.reprise.policy.Conditions;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.model.OperationEntry;
import io.reprise.server.policy.resolve.Ceiling;
import io.reprise.server.traffic.RouteId;
import io.reprise.snapshot.Operation;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Histogram;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What a week of calls says of a policy's retries. Few calls say nothing. */
final class Advice {
    private static final int ENOUGH_CALLS = 100;

    /** With no rescue in this many, the true share is under {@link #USELESS} with 95% confidence. */
    static final int ENOUGH_TO_DROP = 300;

    private static final double USELESS = 0.01;
    private static final double USEFUL = 0.3;

    /** The share of all calls worth changing a policy for, and worth asking for a waiver for. */
    private static final double WORTH_A_CHANGE = 0.001;

    private static final double WORTH_A_WAIVER = 0.01;

    /** Failures outside the built-in list that often pass by themselves. */
    private static final Set<String> SOMETIMES_TRANSIENT =
            Set.of("500", "RESOURCE_EXHAUSTED", "ABORTED", "DEADLINE_EXCEEDED");

    private final Causes causes;
    private final Catalog catalog;
    private final Usage usage;
    private final Instant now;

    Advice(Causes causes, Catalog catalog, Usage usage, Instant now) {
        this.causes = causes;
        this.catalog = catalog;
        this.usage = usage;
        this.now = now;
    }

    /** A message that fails for good fails every retry, and nobody waits on it, so consumers get no advice. */
    void check(Subject subject) {
        List<Counts> own = subject.retriesWhileAwaited() ? countsOf(subject) : List.of();
        if (Usage.calls(own) < ENOUGH_CALLS) {
            return;
        }
        Counts week = own.size() == 1 ? own.get(0) : own.stream().collect(Counts::new, Counts::add, Counts::add);
        fewerRetries(subject, week);
        moreRetries(subject, week);
        if (subject.layer() != Layer.DATABASE) {
            unretriedCause(subject, week);
            unretriedWrites(subject, week);
        }
    }

    /** A route's own policy also governs the operations that are not written. */
    private List<Counts> countsOf(Subject subject) {
        RouteId route = subject.route();
        Map<String, OperationEntry> written =
                catalog.service(route.caller()).routeTo(route.target()).allOperations();
        List<Counts> own = new ArrayList<>();
        usage.operations(route).forEach((name, counts) -> {
            boolean apart = written.containsKey(name) || name.equals(Operation.TRANSACTIONS);
            if (Objects.equals(apart ? name : null, subject.operation())) {
                own.add(counts);
            }
        });
        return own;
    }

    private void fewerRetries(Subject subject, Counts week) {
        int last = Math.min(subject.policy().retries(), Counts.LAST_RETRY - 1);
        int useless = 0;
        for (int retry = last; retry >= 1; retry--) {
            long reached = week.reached(retry);
            if (reached >= ENOUGH_TO_DROP && rescuedFrom(week, retry, last) < USELESS * reached) {
                useless = retry;
            }
        }
        if (useless == 0) {
            return;
        }
        int first = useless;
        advise(
                FindingCode.FEWER_RETRIES,
                subject,
                new Wording(
                        "Retries add load here and rescue almost nothing.",
                        rescues(week, first, last),
                        "Write retries: " + (first - 1)
                                + ". If those failures were one long outage, the retries may still pay"
                                + " in a short one."));
    }

    private void moreRetries(Subject subject, Counts week) {
        int last = subject.policy().retries();
        long reached = week.reached(last);
        long usedUp = Math.min(week.ended(Reason.RETRIES_USED_UP), reached - week.rescuedBy(last));
        long heldBack = week.ended(Reason.BRAKE) + week.ended(Reason.BUDGET) + week.ended(Reason.BREAKER);
        boolean allowed = last < subject.resolution().allowed(now);
        Ceiling ceiling = subject.resolution().ceiling();
        if (last >= RetryChecks.MOST_WHILE_AWAITED
                || (!allowed && ceiling.retries() < ceiling.cap())
                || week.reached(last + 1) > 0
                || week.rescuedBy(last) < USEFUL * reached
                || heldBack > usedUp
                || !matters(usedUp, week, allowed ? WORTH_A_CHANGE : WORTH_A_WAIVER)) {
            return;
        }
        advise(
                FindingCode.MORE_RETRIES,
                subject,
                new Wording(
                        "The last retry still rescues many calls, so one more would probably rescue others.",
                        rescues(week, last, last) + " " + Figures.count(usedUp) + " failed with no retry left.",
                        allowed
                                ? "Write retries: " + (last + 1) + "."
                                : "Find out why " + subject.route().target()
                                        + " fails so often. One more retry would need a" + " waiver of "
                                        + ceiling.describe() + "."));
    }

    private void unretriedCause(Subject subject, Counts week) {
        Policy policy = subject.policy();
        long unretried = week.ended(Reason.NOT_RETRYABLE);
        if (!matters(unretried, week, WORTH_A_CHANGE)) {
            return;
        }
        week.causes().forEach((cause, attempts) -> {
            long calls = Math.min(attempts, unretried);
            boolean mayPass = Conditions.TRANSIENT.listsStatus(cause) || SOMETIMES_TRANSIENT.contains(cause);
            if (mayPass
                    && !policy.retryOn().listsStatus(cause)
                    && !policy.neverRetryOn().listsStatus(cause)
                    && matters(calls, week, WORTH_A_CHANGE)
                    && 2 * calls > week.failedCalls()
                    // What fails most calls is not passing by itself.
                    && 2 * calls < week.get(Counter.CALLS)) {
                advise(
                        FindingCode.UNRETRIED_CAUSE,
                        subject,
                        new Wording(
                                "Most failures have a cause that often passes, and it is not retried.",
                                Figures.count(week.failedCalls()) + " of " + Figures.count(week.get(Counter.CALLS))
                                        + " calls failed " + Figures.THIS_WEEK + ", and " + Figures.count(attempts)
                                        + " attempts ended in " + cause + ".",
                                "If it passes by itself here, add " + cause + " to retryOn"
                                        + (policy.retryOn().equals(Conditions.TRANSIENT)
                                                ? ", as [transient, " + cause + "]"
                                                : "")
                                        + ". If not, add it to neverRetryOn."));
            }
        });
    }

    private void unretriedWrites(Subject subject, Counts week) {
        long writes = week.ended(Reason.UNSAFE_TO_REPEAT) + week.ended(Reason.OUTCOME_UNKNOWN);
        if (subject.policy().idempotency() == Idempotency.AUTO && matters(writes, week, WORTH_A_CHANGE)) {
            advise(
                    FindingCode.UNRETRIED_WRITES,
                    subject,
                    new Wording(
                            "Writes fail that could be retried if the target deduplicated them.",
                            Figures.count(writes) + " of " + Figures.count(week.get(Counter.CALLS)) + " calls "
                                    + Figures.THIS_WEEK + " failed and were not safe to repeat.",
                            "Have " + subject.route().target()
                                    + " honour Idempotency-Key, and only then write idempotency: keyed."));
        }
    }

    private static boolean matters(long calls, Counts week, double share) {
        return calls >= ENOUGH_CALLS && calls >= share * week.get(Counter.CALLS);
    }

    private static long rescuedFrom(Counts week, int first, int last) {
        return week.within(Histogram.RESCUED_AT, first, last);
    }

    private static String rescues(Counts week, int first, int last) {
        return "Of " + Figures.count(week.reached(first)) + " calls that needed it " + Figures.THIS_WEEK + ", "
                + Figures.retry(first) + (first < last ? " and those after it" : "") + " rescued "
                + Figures.count(rescuedFrom(week, first, last)) + ".";
    }

    private void advise(FindingCode code, Subject subject, Wording wording) {
        causes.blame(code, subject.path(), subject, () -> wording);
    }
}
