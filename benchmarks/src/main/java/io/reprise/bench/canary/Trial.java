package io.reprise.bench.canary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.reprise.decision.Reason;
import io.reprise.server.canary.Candidate;
import io.reprise.server.canary.Cohort;
import io.reprise.server.canary.Comparison;
import io.reprise.server.canary.Verdict;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One canary's life, judged every period. Each figure is the second at which something first happened, or {@link #NEVER}.
 *
 * @param naive when a plain z-test of the failure rates, at 1%, would have rolled it back
 */
record Trial(int rolledBack, int fine, int naive) {
    static final int NEVER = Integer.MAX_VALUE;

    private static final double ONE_PERCENT = 2.326;
    private static final ServiceEntry CHANGE = (ServiceEntry) requireNonNull(
            Document.ofEntry(new EntryId(Kind.SERVICE, "shop"), "calls: {stock: {retries: 1}}".getBytes(UTF_8))
                    .edits()
                    .get(0)
                    .entry());

    static Trial run(Situation situation, long seed, int seconds) {
        SplittableRandom random = new SplittableRandom(seed);
        Situation.Weather weather = situation.weather().apply(random.split());
        Comparison comparison = new Comparison(
                new Candidate(Catalog.EMPTY, "shop", CHANGE, Declarations.NONE),
                Duration.ofSeconds(situation.period()));
        Counts canary = new Counts();
        Counts rest = new Counts();
        int fine = NEVER;
        int naive = NEVER;
        for (int second = 0; second < seconds; second++) {
            Instant now = Instant.ofEpochSecond(second);
            for (int agent = 0; agent < situation.agents(); agent++) {
                boolean tries = agent < situation.canaryAgents();
                Counts counts = oneSecond(weather.at(agent, second), situation.calls(), random);
                (tries ? canary : rest).add(counts);
                comparison.add(
                        tries ? Cohort.CANARY : Cohort.REST,
                        Integer.toString(agent),
                        now,
                        List.of(new Sample("stock", "", counts)));
            }
            if (second % situation.period() == 1) {
                naive = z(canary, rest) > ONE_PERCENT ? Math.min(naive, second) : naive;
                Verdict verdict = comparison.assess(now).verdict();
                if (verdict == Verdict.WORSE) {
                    return new Trial(second, fine, naive);
                }
                fine = verdict == Verdict.FINE ? Math.min(fine, second) : fine;
            }
        }
        return new Trial(NEVER, fine, naive);
    }

    /** Calls arrive as a Poisson process, and attempts take an exponential time. */
    private static Counts oneSecond(Situation.Health health, double rate, SplittableRandom random) {
        Counts counts = new Counts();
        for (double at = random.nextExponential(); at < rate; at += random.nextExponential()) {
            boolean fails = random.nextDouble() < health.failing();
            boolean retried = random.nextDouble() < health.retried();
            double millis = health.millis() * random.nextExponential();
            counts.add(Counter.CALLS, 1)
                    .add(Counter.ATTEMPTS, retried ? 2 : 1)
                    .add(Reason.RETRIES_USED_UP, fails ? 1 : 0)
                    .add(Counter.TIMED, 1)
                    .add(Counter.TIMED_MICROS, (long) (1000 * millis));
        }
        return counts;
    }

    private static double z(Counts canary, Counts rest) {
        double ours = (double) canary.get(Counter.CALLS);
        double theirs = (double) rest.get(Counter.CALLS);
        double pooled = (double) (canary.failedCalls() + rest.failedCalls()) / (ours + theirs);
        return ((double) canary.failedCalls() / ours - (double) rest.failedCalls() / theirs)
                / Math.sqrt(pooled * (1 - pooled) * (1 / ours + 1 / theirs));
    }
}
