package io.reprise.bench.quality;

import io.reprise.decision.Reason;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One route's day: calls that arrive at random, steady failures, deploys, and the spikes that are to be caught. */
final class SimulatedRoute {
    static final int SPIKE_SECONDS = 60;

    private static final int DAY = 86_400;
    private static final int SLOT = 3 * 3_600;
    private static final double BUSY_ENOUGH = 5;

    final String caller;
    final String target;
    final List<Spike> spikes = new ArrayList<>();
    int deploys;

    private final SplittableRandom random;
    private final double meanRate;
    private final double swing;
    private final double phase;
    private final double steady;
    private final int retries;

    /** What each second adds to the share of attempts that cannot connect. */
    private final float[] unreachable;

    private final boolean[] stopped;

    /** @param retried whether its failures are retried, or refused by the budget, which wants fewer retries */
    record Spike(int start, double failing, boolean retried) {
        boolean covers(double second, int longer) {
            return second >= start && second < start + SPIKE_SECONDS + longer;
        }
    }

    SimulatedRoute(int number, double meanRate, int seconds, SplittableRandom random) {
        caller = "caller-" + number;
        target = "target-" + number;
        this.meanRate = meanRate;
        this.random = random;
        swing = random.nextDouble(0.2, 0.8);
        phase = random.nextDouble(DAY);
        steady = random.nextDouble(0.05);
        retries = random.nextInt(3);
        unreachable = new float[seconds];
        stopped = new boolean[seconds];
        for (int slot = 0; slot < seconds; slot += SLOT) {
            plan(slot, Math.min(SLOT, seconds - slot));
        }
    }

    /** One deploy and one spike, at random times in opposite halves of a slot. */
    private void plan(int slot, int length) {
        int half = length / 2;
        boolean deployFirst = random.nextBoolean();
        deploy(slot + (deployFirst ? 0 : half) + random.nextInt(half - 600));
        int start = slot + (deployFirst ? half : 0) + random.nextInt(half - 600);
        if (rateAt(start) > BUSY_ENOUGH) {
            double failing = random.nextBoolean() ? 0.3 : random.nextDouble(0.3, 1);
            spikes.add(new Spike(start, failing, random.nextBoolean()));
        }
    }

    /** The caller stops altogether for a while, or the target's instances are replaced one by one, none gracefully. */
    private void deploy(int start) {
        deploys++;
        if (random.nextInt(4) == 0) {
            int end = start + random.nextInt(5, 120);
            for (int second = start; second < end; second++) {
                stopped[second] = true;
            }
            return;
        }
        int instances = random.nextInt(3, 13);
        double at = start;
        for (int replaced = 0; replaced < instances; replaced++) {
            double end = at + random.nextDouble(0.5, 2);
            for (int second = (int) at; second < end; second++) {
                unreachable[second] += (float) ((Math.min(end, second + 1) - Math.max(at, second)) / instances);
            }
            at += random.nextDouble(10, 40);
        }
    }

    boolean isRunning(int second) {
        return !stopped[second];
    }

    /** Null if there were no calls. */
    @Nullable
    Counts countsOf(int second) {
        long calls = stopped[second] ? 0 : arrivals(rateAt(second));
        if (calls == 0) {
            return null;
        }
        Spike spike = spikeAt(second, 0);
        double failing = spike != null ? spike.failing() : steady + (1 - steady) * unreachable[second];
        boolean refused = spike != null && !spike.retried() && retries > 0;
        Counts counts = new Counts().add(Counter.CALLS, calls).add(Counter.ATTEMPTS, calls);
        long failed = among(calls, failing);
        long faults = failed;
        for (int retry = 0; retry < retries && !refused && failed > 0; retry++) {
            counts.add(Counter.RETRIES, failed).add(Counter.ATTEMPTS, failed);
            failed = among(failed, failing);
            faults += failed;
        }
        counts.add(refused ? Reason.BUDGET : Reason.RETRIES_USED_UP, failed).add(Counter.FAULTS, faults);
        return faults == 0 ? counts : counts.addCause(unreachable[second] > 0 ? "connect" : "503", faults);
    }

    @Nullable
    Spike spikeAt(double second, int longer) {
        for (Spike spike : spikes) {
            if (spike.covers(second, longer)) {
                return spike;
            }
        }
        return null;
    }

    private double rateAt(int second) {
        return meanRate * (1 + swing * Math.sin(2 * Math.PI * (second + phase) / DAY));
    }

    /** Poisson: exact for few, and by the normal approximation for many. */
    private long arrivals(double mean) {
        if (mean > 50) {
            return Math.max(0, Math.round(random.nextGaussian(mean, Math.sqrt(mean))));
        }
        long count = 0;
        double floor = Math.exp(-mean);
        for (double product = random.nextDouble(); product > floor; product *= random.nextDouble()) {
            count++;
        }
        return count;
    }

    /** Binomial, exactly, by skipping from one failure to the next. */
    private long among(long trials, double chance) {
        double gap = -1 / Math.log1p(-chance);
        long count = 0;
        for (double at = skip(gap); at <= trials; at += skip(gap)) {
            count++;
        }
        return count;
    }

    private double skip(double gap) {
        return Math.floor(random.nextExponential() * gap) + 1;
    }
}
