package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Conditions;
import io.reprise.policy.InvalidPolicyException;
import io.reprise.policy.Jitter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What a Resilience4j retry really does, which is not always what its keys say. */
final class Resilience4jRetry {
    private static final int ATTEMPTS = 3;
    private static final Duration WAIT = Duration.ofMillis(500);
    private static final double MULTIPLIER = 1.5;
    private static final double SPREAD = 0.5;

    /** An entry, its base and that one's base. */
    private static final int SURELY_INHERITED = 3;

    private static final String WAIT_KEY = "waitDuration";
    private static final String EXPONENTIAL = "enableExponentialBackoff";
    private static final String MULTIPLIER_KEY = "exponentialBackoffMultiplier";
    private static final String MAX = "exponentialMaxWaitDuration";
    private static final String RANDOMIZED = "enableRandomizedWait";
    private static final String FACTOR = "randomizedWaitFactor";

    private Resilience4jRetry() {}

    static void read(Resilience4jModule.Chain retry, SourceRule rule) {
        rule.retries =
                requireNonNullElse(retry.get("maxAttempts", "maxRetryAttempts").count(1), ATTEMPTS) - 1;
        if (retry.get("maxRetryAttempts").isPresent()) {
            rule.note("maxRetryAttempts was read as Resilience4j 1 does, counting the first call. Version 2 ignores it,"
                    + " and would make "
                    + requireNonNullElse(retry.get("maxAttempts").count(1), ATTEMPTS) + " attempts.");
        }
        rule.waits = waits(retry, rule);
        readConditions(retry, rule);
        List<String> code = retry.written("retryExceptionPredicate", "resultPredicate", "intervalBiFunction");
        if (!code.isEmpty()) {
            rule.note("Not carried over, since a policy cannot run code: " + Source.list(code) + ".");
        }
        retry.finish(rule, "retry");
    }

    /** The nearest entry with a wait of its own sets the whole schedule; nearer entries' backoff keys do nothing. */
    private static SourceRule.Waits waits(Resilience4jModule.Chain retry, SourceRule rule) {
        List<Value> entries = retry.entries();
        int owner = 0;
        while (owner < entries.size() && entries.get(owner).get(WAIT_KEY).springDuration() == null) {
            owner++;
        }
        List<String> idle = new ArrayList<>(new Resilience4jModule.Chain(entries.subList(0, owner))
                .written(EXPONENTIAL, MULTIPLIER_KEY, MAX, RANDOMIZED, FACTOR));
        if (!idle.isEmpty()) {
            rule.note("Resilience4j ignores " + Source.list(idle) + " here, since no waitDuration stands beside them.");
        }
        if (owner == entries.size()) {
            return new SourceRule.Waits(WAIT, 1.0, null, Jitter.NONE, 0);
        }
        Resilience4jModule.Chain schedule = new Resilience4jModule.Chain(entries.subList(owner, entries.size()));
        Duration base = requireNonNull(schedule.get(WAIT_KEY).springDuration());
        boolean exponential = schedule.get(EXPONENTIAL).isTrue();
        boolean randomized = schedule.get(RANDOMIZED).isTrue();
        Double multiplier = schedule.get(MULTIPLIER_KEY).number();
        Duration max = schedule.get(MAX).springDuration();
        Resilience4jModule.Chain near = new Resilience4jModule.Chain(
                schedule.entries().stream().limit(SURELY_INHERITED).toList());
        String[] inherited = {EXPONENTIAL, MULTIPLIER_KEY, MAX, RANDOMIZED};
        if (!near.written(inherited).equals(schedule.written(inherited))) {
            rule.note(
                    "Its waits may differ: whether Resilience4j passes backoff keys down through three configs depends on the order in which it builds them.");
        }
        // Unlike the other keys, the factor is not inherited.
        entries.forEach(entry -> entry.pass(FACTOR));
        Double factor = entries.get(owner).get(FACTOR).number();

        boolean factorCounts = randomized && (!exponential || multiplier != null);
        boolean maxCounts = exponential && multiplier != null && (!randomized || factor != null);
        if (!exponential && (multiplier != null || max != null)) {
            rule.note("Its wait is fixed: Resilience4j ignores the multiplier and cap without " + EXPONENTIAL + ".");
        } else if (max != null && !maxCounts) {
            rule.note("Resilience4j ignores " + MAX + " here, since it needs "
                    + (multiplier == null ? MULTIPLIER_KEY : FACTOR) + " as well.");
        }
        double spread = factorCounts ? requireNonNullElse(factor, SPREAD) : SPREAD;
        return new SourceRule.Waits(
                base,
                exponential ? requireNonNullElse(multiplier, MULTIPLIER) : 1.0,
                maxCounts ? max : null,
                randomized ? Jitter.PROPORTIONAL : Jitter.NONE,
                randomized ? spread : 0);
    }

    private static void readConditions(Resilience4jModule.Chain retry, SourceRule rule) {
        Value listed = retry.get("retryExceptions");
        List<String> retried = exceptions(listed, rule);
        List<String> ignored = exceptions(retry.get("ignoreExceptions"), rule);
        if (!ignored.isEmpty()) {
            rule.neverRetryOn = Conditions.parse("neverRetryOn", ignored);
        }
        if (!rule.mayRetry()) {
            return;
        }
        if (!retried.isEmpty() || !ignored.isEmpty()) {
            rule.note("Its lists of exceptions now match an exception's causes too.");
        }
        if (!retried.isEmpty()) {
            if (rule.timeLimiter != null && retried.contains("java.util.concurrent.TimeoutException")) {
                retried.add("timeout");
            }
            rule.retryOn = Conditions.parse("retryOn", retried);
            rule.note("Only its listed exceptions are retried. Where an adapter sees a status and no exception,"
                    + " as with a 503, add transient to retryOn.");
        } else if (listed.words().isEmpty()
                && !retry.get("retryExceptionPredicate").isPresent()) {
            rule.note(
                    "Resilience4j retries every exception here, 500s and bugs included. Reprise retries only transient"
                            + " failures; list others in retryOn, or java.lang.Exception for all.");
        } else {
            rule.note("Nothing that it retries can be named in a policy, so transient failures are retried instead.");
        }
    }

    private static List<String> exceptions(Value list, SourceRule rule) {
        int most = 199;
        List<String> names = new ArrayList<>();
        for (String name : list.words()) {
            if (name.contains("${") || names.size() == most) {
                throw list.misread(name, "is past the limit of " + most + " exceptions");
            }
            if (isCondition(name)) {
                names.add(name);
            } else {
                rule.note(
                        "Not carried over: '" + name + "' (line " + list.line() + ") is not the name of an exception.");
            }
        }
        return names;
    }

    private static boolean isCondition(String name) {
        try {
            return Conditions.parse("", List.of(name)).names().equals(List.of(name)) && name.contains(".");
        } catch (InvalidPolicyException e) {
            return false;
        }
    }
}
