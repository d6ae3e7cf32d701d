package io.reprise.bench.canary;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * A fleet and what happens to it. Its first agents are the canary's.
 *
 * @param calls that an agent makes each second, on average
 * @param period the canary's, in seconds
 * @param weather starts one run
 */
record Situation(
        String name,
        boolean harmful,
        int canaryAgents,
        int agents,
        double calls,
        int period,
        Function<SplittableRandom, Weather> weather) {

    private static final int USUAL_PERIOD = 5;
    private static final Health USUAL = new Health(0.01, 0.05, 40);
    private static final Health SICK = new Health(0.4, 0.6, 200);

    static final List<Situation> ALL = List.of(
            harmless("steady", 2, 20, 20, random -> (agent, second) -> USUAL),
            harmless("quiet, 2 agents", 1, 2, 1, random -> (agent, second) -> USUAL),
            harmless("30 s outages of all", 2, 20, 20, Situation::outages),
            harmless("10 s bursts", 2, 20, 20, random -> bursts(random, 20, 10)),
            harmless("10 s bursts, 1 canary agent", 1, 4, 20, random -> bursts(random, 4, 10)),
            harmless("60 s bursts", 3, 12, 20, random -> bursts(random, 12, 60)),
            harmless("60 s bursts, 1 canary agent", 1, 4, 20, random -> bursts(random, 4, 60)),
            new Situation("the same, with a period of 30 s", false, 1, 4, 20, 30, random -> bursts(random, 4, 60)),
            harmless("a sick canary agent", 2, 20, 20, random -> (agent, second) -> agent == 0 ? SICK : USUAL),
            harmless("unlike agents", 3, 12, 20, random -> unlike(random, 12)),
            harmful("failures 1% > 30%", 20, new Health(0.3, 0.05, 40)),
            harmful("failures 1% > 5%", 20, new Health(0.05, 0.05, 40)),
            harmful("failures 1% > 2.5%", 20, new Health(0.025, 0.05, 40)),
            harmful("failures 1% > 30%, quiet", 0.5, new Health(0.3, 0.05, 40)),
            harmful("attempts 1.05 > 1.5", 20, new Health(0.01, 0.5, 40)),
            harmful("latency 40 > 80 ms", 20, new Health(0.01, 0.05, 80)),
            new Situation(
                    "failures 1% > 10%, in bursts' noise",
                    true, 2, 20, 20, USUAL_PERIOD, random -> {
                        Weather noise = bursts(random, 20, 10);
                        return (agent, second) -> {
                            Health health = noise.at(agent, second);
                            return agent < 2 && health.equals(USUAL) ? new Health(0.1, 0.05, 40) : health;
                        };
                    }),
            new Situation(
                    "failures 1% > 30%, from 600 s",
                    true,
                    2,
                    20,
                    20,
                    USUAL_PERIOD,
                    random -> (agent, second) -> agent < 2 && second >= 600 ? new Health(0.3, 0.05, 40) : USUAL));

    private static Situation harmless(
            String name, int canaryAgents, int agents, double calls, Function<SplittableRandom, Weather> weather) {
        return new Situation(name, false, canaryAgents, agents, calls, USUAL_PERIOD, weather);
    }

    private static Situation harmful(String name, double calls, Health canary) {
        return new Situation(
                name, true, 2, 20, calls, USUAL_PERIOD, random -> (agent, second) -> agent < 2 ? canary : USUAL);
    }

    private static Weather outages(SplittableRandom random) {
        Weather shared = bursts(random, 1, 30);
        Health down = new Health(0.95, 0.95, 1000);
        return (agent, second) -> shared.at(0, second).equals(SICK) ? down : USUAL;
    }

    /** Each agent falls sick by itself about every five minutes, for an exponential time with this mean. */
    private static Weather bursts(SplittableRandom random, int agents, double seconds) {
        boolean[] sick = new boolean[agents];
        double[] changesAt =
                random.doubles(agents).map(each -> -300 * Math.log1p(-each)).toArray();
        return (agent, second) -> {
            while (changesAt[agent] <= second) {
                sick[agent] = !sick[agent];
                changesAt[agent] += random.nextExponential() * (sick[agent] ? seconds : 300);
            }
            return sick[agent] ? SICK : USUAL;
        };
    }

    /** Agents' failure rates and latencies differ for good, by a log-normal factor. */
    private static Weather unlike(SplittableRandom random, int agents) {
        Health[] each = new Health[agents];
        for (int agent = 0; agent < agents; agent++) {
            each[agent] = new Health(
                    0.01 * Math.exp(0.5 * random.nextGaussian()), 0.05, 40 * Math.exp(0.25 * random.nextGaussian()));
        }
        return (agent, second) -> each[agent];
    }

    interface Weather {
        /** Asked in the order of time. */
        Health at(int agent, int second);
    }

    /** The shares of calls that fail and that are retried, and an attempt's mean duration. */
    record Health(double failing, double retried, double millis) {}
}
