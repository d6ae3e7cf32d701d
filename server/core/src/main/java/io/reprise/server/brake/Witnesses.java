package io.reprise.server.brake;

import static io.reprise.server.brake.History.SECOND;

import java.util.HashMap;
import java.util.Map;

/**
 * The agents that report on one operation of a target, and how far each is believed. One that fails far more than the
 * rest does not count at all: the fault is likely its own. One that the rest contradict in any other way counts for
 * little more than its busiest peers, however much it reports.
 */
final class Witnesses {
    /** The time constant of an agent's counts. */
    private static final int MEMORY = 5 * SECOND;

    private static final int FORGOTTEN_AFTER = 4 * MEMORY;

    /** An agent is judged on this many of its latest attempts, or on its latest report if that holds more. */
    private static final int JUDGED_ON = 10;

    /** The rest are judged on about this many of their latest attempts, or on their last half second if that is more. */
    private static final int REST_JUDGED_ON = 100;

    private static final double FAR_MORE = 0.2;

    /** Attempts within {@link #MEMORY} that any agent is believed in, however quiet its peers. */
    private static final float ALWAYS_BELIEVED = 50;

    private final Map<String, Witness> witnesses = new HashMap<>();
    private int now;
    private float mostBelieved = ALWAYS_BELIEVED;

    // Of all agents, those set aside too. Otherwise an outage would have each set aside in turn.
    private float firsts;
    private float faults;

    /** The logarithm of how far the sums above have faded in all, to fade an agent's part of them in step. */
    private double fadeLog;

    boolean knows(String instance) {
        return witnesses.containsKey(instance);
    }

    /** Takes an agent's report, and returns how much it counts, from 0 to 1. */
    float weigh(String instance, Evidence report) {
        Witness witness = witnesses.computeIfAbsent(instance, key -> new Witness(now, fadeLog));
        witness.fade(now, fadeLog);
        witness.volume += report.attempts();
        float weight = Math.min(1, mostBelieved / witness.volume);

        Rate failing = report.failing();
        witness.remember(failing);
        Rate rest = new Rate(faults - witness.pooledFaults, firsts - witness.pooledFirsts);
        witness.setAside = new Rate(witness.faults, witness.firsts).isLikelyAbove(rest, FAR_MORE);

        float addedFirsts = weight * (float) failing.of();
        float addedFaults = weight * (float) failing.hits();
        firsts += addedFirsts;
        faults += addedFaults;
        witness.pooledFirsts += addedFirsts;
        witness.pooledFaults += addedFaults;
        boolean contradicted = failing.isAbove(rest, Rate.SURE) || rest.isAbove(failing, Rate.SURE);
        boolean checkable = JUDGED_ON * report.firsts() >= report.attempts();
        return witness.setAside ? 0 : contradicted || !checkable ? weight : 1;
    }

    void tick() {
        // As fresh as the traffic allows, or a fault that hits every agent would look like each one's own for longer.
        float kept = Math.max(0.5f, Math.min(1 - 1f / MEMORY, REST_JUDGED_ON / (firsts + 1)));
        firsts *= kept;
        faults *= kept;
        fadeLog += Math.log(kept);
        if (now++ % SECOND == 0) {
            witnesses.values().removeIf(witness -> now - witness.seen > FORGOTTEN_AFTER);
            mostBelieved = Math.max(ALWAYS_BELIEVED, 2 * peersVolume());
        }
    }

    /** That of the third busiest agent, or of the second in a small fleet, so that the loudest cannot set it. */
    private float peersVolume() {
        float first = 0;
        float second = 0;
        float third = 0;
        for (Witness witness : witnesses.values()) {
            float volume = witness.volume * faded(now - witness.seen);
            third = Math.max(third, Math.min(second, volume));
            second = Math.max(second, Math.min(first, volume));
            first = Math.max(first, volume);
        }
        return witnesses.size() > 4 ? third : second;
    }

    private static float faded(int ticks) {
        return (float) Math.exp(-(double) ticks / MEMORY);
    }

    int size() {
        return witnesses.size();
    }

    int setAside() {
        return (int) witnesses.values().stream()
                .filter(witness -> witness.setAside && now - witness.seen <= MEMORY)
                .count();
    }

    private static final class Witness {
        int seen;
        double seenFadeLog;
        float volume;
        float firsts;
        float faults;
        float pooledFirsts;
        float pooledFaults;
        boolean setAside;

        Witness(int now, double fadeLog) {
            seen = now;
            seenFadeLog = fadeLog;
        }

        void fade(int now, double fadeLog) {
            float kept = faded(now - seen);
            volume *= kept;
            firsts *= kept;
            faults *= kept;
            float keptInPool = (float) Math.exp(fadeLog - seenFadeLog);
            pooledFirsts *= keptInPool;
            pooledFaults *= keptInPool;
            seen = now;
            seenFadeLog = fadeLog;
        }

        void remember(Rate latest) {
            float room = Math.max(0, JUDGED_ON - (float) latest.of());
            float kept = firsts > room ? room / firsts : 1;
            firsts = firsts * kept + (float) latest.of();
            faults = faults * kept + (float) latest.hits();
        }
    }
}
