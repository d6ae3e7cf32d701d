package io.reprise.server.brake;

import io.reprise.server.policy.model.BrakeMode;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pools the fleet's attempts per target and operation, and leases its verdicts to agents. Give it each sample as it
 * arrives, and {@link #tick} it every {@link #TICK}. It has no clock, thread or storage of its own, and any thread may
 * call it. A new one finds its verdicts again within seconds.
 */
public final class Brake {
    public static final Duration TICK = Duration.ofMillis(250);

    /** An older report would be taken for the effect of a lease that came after it. */
    private static final Duration OLDEST_REPORT = Duration.ofSeconds(1);

    // Past these limits, new operations and agents are not pooled. Their retries are left to budgets.
    static final int MOST_POOLS = 30_000;
    static final int MOST_POOLS_PER_SERVICE = 3_000;
    private static final int MOST_WITNESSES = 500_000;

    private static final Comparator<BrakeStatus> WORST_FIRST = Comparator.comparing(BrakeStatus::state)
            .reversed()
            .thenComparing(BrakeStatus::target)
            .thenComparing(BrakeStatus::operation);

    private final Function<String, BrakeMode> modeOf;
    private final Map<String, Map<String, Pool>> targets = new LinkedHashMap<>();
    private final Map<String, Integer> poolsOpened = new HashMap<>();
    private int pools;
    private int witnesses;

    /** Asks {@code modeOf} about each target at every tick, so it must be quick. */
    public Brake(Function<String, BrakeMode> modeOf) {
        this.modeOf = modeOf;
    }

    /**
     * Takes one sample of a report. The caller passes over reports that it has already counted.
     *
     * @param age how long the report waited in the agent; a late one is ignored
     */
    public synchronized void record(String service, String instance, Sample sample, Duration age) {
        Evidence report = Evidence.of(sample.counts());
        boolean mixed =
                sample.target().equals(Sample.OVERFLOW) || sample.operation().equals(Sample.OVERFLOW);
        if (mixed || age.compareTo(OLDEST_REPORT) > 0 || report.attempts() == 0) {
            return;
        }
        Pool pool = poolOf(sample, service);
        if (pool != null && (pool.knows(instance) || witnesses++ < MOST_WITNESSES)) {
            pool.record(service, instance, report, sample.counts().get(Counter.TIMEOUTS) > 0);
        }
    }

    private @Nullable Pool poolOf(Sample sample, String service) {
        Pool pool = targets.getOrDefault(sample.target(), Map.of()).get(sample.operation());
        if (pool == null && pools < MOST_POOLS && poolsOpened.getOrDefault(service, 0) < MOST_POOLS_PER_SERVICE) {
            pool = new Pool(sample.target(), sample.operation(), service);
            targets.computeIfAbsent(sample.target(), key -> new LinkedHashMap<>())
                    .put(sample.operation(), pool);
            poolsOpened.merge(service, 1, Integer::sum);
            pools++;
        }
        return pool;
    }

    /**
     * Judges what has arrived since the last tick, and returns the leases to send, in order. While every target is
     * healthy there are none.
     *
     * @param nanos any monotonic clock
     */
    public synchronized List<Grant> tick(long nanos) {
        List<Grant> grants = new ArrayList<>();
        witnesses = 0;
        targets.forEach((target, operations) -> {
            BrakeMode mode = modeOf.apply(target);
            for (Pool pool : operations.values()) {
                pool.tick(nanos, mode, grants);
                witnesses += pool.agents();
                if (pool.isIdle()) {
                    pools--;
                    poolsOpened.computeIfPresent(pool.opener, (key, opened) -> opened > 1 ? opened - 1 : null);
                }
            }
            operations.values().removeIf(Pool::isIdle);
        });
        targets.values().removeIf(Map::isEmpty);
        return grants;
    }

    /** One for each of a target's operations that has been called in the last minute, the worst first. */
    public synchronized List<BrakeStatus> statusOf(String target) {
        return statuses(targets.getOrDefault(target, Map.of()).values().stream());
    }

    /** The operations of every target that are helpful, testing or overloaded, the worst first. */
    public synchronized List<BrakeStatus> verdicts() {
        return statuses(targets.values().stream()
                .flatMap(operations -> operations.values().stream())
                .filter(Pool::hasVerdict));
    }

    private static List<BrakeStatus> statuses(Stream<Pool> pools) {
        return pools.map(Pool::status).sorted(WORST_FIRST).toList();
    }
}
