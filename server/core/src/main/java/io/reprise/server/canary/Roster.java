package io.reprise.server.canary;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Chooses a canary's agents, and moves as few as it can when agents come and go. Hashing each instance against the share
 * would need no memory, but often gives a small service no canary at all, or nothing else.
 */
public final class Roster {
    /** How long an agent keeps its place while it is away, so that reconnecting moves nobody. */
    public static final Duration GRACE = Duration.ofSeconds(45);

    private final int percent;
    private final Random random;
    private final Map<String, Instant> lastSeen = new HashMap<>();
    private final Instant settledAt;

    /** Before {@code settledAt} agents may still be finding a restarted server, so nobody is moved. */
    public Roster(int percent, Random random, Instant settledAt) {
        this.percent = percent;
        this.random = random;
        this.settledAt = settledAt;
    }

    /** The members from now on: at least one and never all, given two agents or more. An only agent is not one. */
    public Set<String> review(Set<String> members, Collection<String> connected, Instant now) {
        connected.forEach(instance -> lastSeen.put(instance, now));
        lastSeen.values().removeIf(seen -> seen.plus(GRACE).isBefore(now));
        if (now.isBefore(settledAt)) {
            return members;
        }
        int agents = lastSeen.size();
        List<String> kept =
                new ArrayList<>(members.stream().filter(lastSeen::containsKey).toList());
        double share = agents * percent / 100.0;
        // Either whole number next to the share will do, so one agent more or less seldom moves another.
        boolean nearEnough = Math.abs(kept.size() - share) < 1;
        int wanted = nearEnough ? kept.size() : (int) Math.round(share);
        wanted = agents < 2 ? 0 : Math.max(1, Math.min(agents - 1, wanted));
        if (wanted != kept.size()) {
            List<String> others = new ArrayList<>(lastSeen.keySet());
            others.removeAll(Set.copyOf(kept));
            kept = new ArrayList<>(presentFirst(kept));
            kept.addAll(presentFirst(others));
        }
        return Set.copyOf(kept.subList(0, wanted));
    }

    private List<String> presentFirst(List<String> instances) {
        Collections.sort(instances);
        Collections.shuffle(instances, random);
        instances.sort(Comparator.comparing((String each) -> lastSeen.getOrDefault(each, Instant.MIN))
                .reversed());
        return instances;
    }
}
