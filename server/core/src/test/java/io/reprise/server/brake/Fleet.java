package io.reprise.server.brake;

import io.reprise.decision.Reason;
import io.reprise.server.policy.model.BrakeMode;
import io.reprise.snapshot.Lease;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Callers of one target that retry twice unless a lease stops them, and report to a brake tick by tick. */
final class Fleet {
    static final String TARGET = "stock";
    private static final double TICK_SECONDS = Brake.TICK.toMillis() / 1000.0;

    final List<Grant> grants = new ArrayList<>();
    final Set<BrakeState> statesSeen = EnumSet.noneOf(BrakeState.class);
    BrakeMode mode = BrakeMode.AUTO;
    Brake brake = new Brake(target -> mode);

    /** The share of attempts that fail, given the attempts a second. */
    DoubleUnaryOperator failing = load -> 0;

    /** If finite, the attempts a second that the target works through while the rest queue. */
    double queueServes = Double.POSITIVE_INFINITY;

    double queueSeconds;

    private final List<Agent> agents = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(7);
    private long ticks;
    private double load;
    private long calls;
    private long attempts;

    static DoubleUnaryOperator shedding(double capacity) {
        return load -> Math.max(0, 1 - capacity / load);
    }

    List<Agent> add(String service, int count, double callsPerSecond) {
        List<Agent> added = IntStream.range(agents.size(), agents.size() + count)
                .mapToObj(index -> new Agent(service, index, callsPerSecond))
                .toList();
        agents.addAll(added);
        return added;
    }

    /** Returns the attempts per call. */
    double run(double seconds) {
        calls = 0;
        attempts = 0;
        for (int i = 0; i < seconds / TICK_SECONDS; i++) {
            long before = attempts;
            agents.forEach(Agent::tick);
            load = (attempts - before) / TICK_SECONDS;
            queueSeconds = Math.max(0, queueSeconds + (load / queueServes - 1) * TICK_SECONDS);
            ticks++;
            for (Grant grant : brake.tick(nanos())) {
                grants.add(grant);
                agents.forEach(agent -> agent.offer(grant));
            }
            brake.statusOf(TARGET).forEach(status -> statesSeen.add(status.state()));
        }
        return (double) attempts / calls;
    }

    BrakeStatus status() {
        return brake.statusOf(TARGET).get(0);
    }

    private long nanos() {
        return ticks * Brake.TICK.toNanos();
    }

    enum Failure {
        UNAVAILABLE,
        TIMEOUT,
        SPENT,
        NOT_FOUND
    }

    final class Agent {
        final String service;
        final String instance;
        double callsPerSecond;
        String operation = "";
        Failure failure = Failure.UNAVAILABLE;

        /** The share of its calls whose every attempt fails, whatever the target does. */
        double doomed;

        /** Whether it reports every failure as a success. */
        boolean hidesFailures;

        int ticksBetweenReports = 1;

        private final int index;
        private Counts counts = new Counts();
        private double due = random.nextDouble();
        private Lease lease;
        private long leaseEnds;

        Agent(String service, int index, double callsPerSecond) {
            this.service = service;
            this.index = index;
            this.instance = "agent-" + index;
            this.callsPerSecond = callsPerSecond;
        }

        Lease lease() {
            return nanos() < leaseEnds ? lease : null;
        }

        boolean isStopped() {
            return lease() != null && !lease.allowsRetries();
        }

        private void offer(Grant grant) {
            if (grant.service().equals(service)
                    && (grant.instance() == null || grant.instance().equals(instance))
                    && grant.lease().operation().equals(operation)) {
                lease = grant.lease();
                leaseEnds = nanos() + lease.duration().toNanos();
            }
        }

        private void tick() {
            for (due += callsPerSecond * TICK_SECONDS; due >= 1; due--) {
                call();
            }
            if ((ticks + index) % ticksBetweenReports == 0) {
                brake.record(service, instance, new Sample(TARGET, operation, counts), Duration.ZERO);
                counts = new Counts();
            }
        }

        private void call() {
            calls++;
            double chance = random.nextDouble() < doomed ? 1 : failing.applyAsDouble(load);
            for (int attempt = 0; attempt <= 2; attempt++) {
                int retry = Math.min(1, attempt);
                attempts++;
                counts.add(Counter.ATTEMPTS, 1)
                        .add(Counter.RETRIES, retry)
                        .add(Counter.TIMED, 1)
                        .add(Counter.TIMED_MICROS, 5000 + (long) (queueSeconds * 1e6));
                if (random.nextDouble() >= chance || hidesFailures) {
                    return;
                }
                if (failure == Failure.SPENT || failure == Failure.NOT_FOUND) {
                    counts.add(Counter.EXCUSED, failure == Failure.SPENT ? 1 : 0)
                            .add(failure == Failure.SPENT ? Reason.SPENT_BELOW : Reason.NOT_RETRYABLE, 1);
                    return;
                }
                counts.add(Counter.FAULTS, 1)
                        .add(Counter.RETRY_FAULTS, retry)
                        .add(Counter.TIMEOUTS, failure == Failure.TIMEOUT ? 1 : 0);
                if (isStopped()) {
                    counts.add(Reason.BRAKE, 1);
                    return;
                }
            }
            counts.add(Reason.RETRIES_USED_UP, 1);
        }
    }
}
