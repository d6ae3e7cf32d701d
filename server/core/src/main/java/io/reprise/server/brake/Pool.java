package io.reprise.server.brake;

import static io.reprise.server.brake.History.SECOND;

import io.reprise.server.brake.Controller.Phase;
import io.reprise.server.policy.model.BrakeMode;
import io.reprise.snapshot.Lease;
import io.reprise.snapshot.Lease.Verdict;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One operation of one target: its callers' pooled reports, the verdict on them, and the leases that carry it. */
final class Pool {
    private static final Duration LEASE = Duration.ofSeconds(5);

    /** Soon enough that one lost renewal does not end a lease. */
    private static final long RENEWAL_NANOS = Duration.ofSeconds(2).toNanos();

    /** A service that calls less often than this sends too few retries to matter. */
    private static final int CALLER_FORGOTTEN_AFTER = 60 * SECOND;

    /** A quiet service is judged on at least this many of its calls, as two seconds of them would prove nothing. */
    private static final int CALLS_REMEMBERED = 20;

    /** The service whose report opened the pool, and that it counts against. */
    final String opener;

    private final String target;
    private final String operation;
    private final History history = new History();
    private final Witnesses witnesses = new Witnesses();
    private final Map<String, Caller> callers = new TreeMap<>();

    /** Agents that have reported timeouts since the last tick, with their services. */
    private final Map<String, String> timingOut = new LinkedHashMap<>();

    /** When agents were last told that the target is healthy, while that needs no renewal. */
    private final Map<String, Long> reassured = new HashMap<>();

    private Controller controller = new Controller(history);
    private BrakeMode mode = BrakeMode.AUTO;

    Pool(String target, String operation, String opener) {
        this.target = target;
        this.operation = operation;
        this.opener = opener;
    }

    boolean knows(String instance) {
        return witnesses.knows(instance);
    }

    int agents() {
        return witnesses.size();
    }

    boolean isIdle() {
        return callers.isEmpty();
    }

    void record(String service, String instance, Evidence report, boolean timedOut) {
        float weight = witnesses.weigh(instance, report);
        history.add(report, weight);
        Caller caller = callers.computeIfAbsent(service, key -> new Caller());
        caller.idleFor = 0;
        caller.recent.add(report, weight);
        if (timedOut) {
            timingOut.put(instance, service);
        }
    }

    void tick(long now, BrakeMode current, List<Grant> grants) {
        history.tick();
        witnesses.tick();
        if (current != BrakeMode.OFF) {
            controller.tick();
        } else if (mode != BrakeMode.OFF) {
            controller = new Controller(history);
        }
        mode = current;
        Lease lease = lease();
        double failing = lease == null ? 0 : history.last(2 * SECOND).failing().value();
        callers.values().removeIf(caller -> ++caller.idleFor > CALLER_FORGOTTEN_AFTER);
        callers.forEach((service, caller) -> {
            // Its few retries cost the target nothing, and the trouble may be another caller's alone.
            Rate own = caller.recent.failing();
            caller.spared = own.value() < Signs.TROUBLE && own.isLikelyBelow(failing / 2);
            if (caller.recent.firsts() > CALLS_REMEMBERED) {
                caller.recent.add(caller.recent, -1f / (2 * SECOND));
            }
            grant(service, caller, caller.spared ? null : lease, now, grants);
        });
        reassure(lease == null, now, grants);
    }

    private @Nullable Lease lease() {
        boolean beyondBudget = mode == BrakeMode.AUTO;
        return switch (controller.phase()) {
            case WATCHING -> null;
            case MEASURING -> lease(Verdict.TESTING, false, false);
            case TRYING -> lease(Verdict.TESTING, true, beyondBudget);
            case HOLDING -> lease(Verdict.OVERLOADED, false, false);
            case HELPING -> lease(Verdict.HELPFUL, true, beyondBudget);
        };
    }

    private Lease lease(Verdict verdict, boolean allowsRetries, boolean beyondBudget) {
        return new Lease(target, operation, verdict, allowsRetries, beyondBudget, LEASE);
    }

    private void grant(String service, Caller caller, @Nullable Lease lease, long now, List<Grant> grants) {
        if (!Objects.equals(lease, caller.lease) || (lease != null && now - caller.leasedAt >= RENEWAL_NANOS)) {
            // A lease of no length ends the one before it at once.
            Lease sent =
                    lease != null ? lease : new Lease(target, operation, Verdict.HEALTHY, true, false, Duration.ZERO);
            grants.add(new Grant(service, null, sent));
            caller.lease = lease;
            caller.leasedAt = now;
            reassured.clear();
        }
    }

    /** That a target is healthy matters only to an agent that times out on it, so no other is told. */
    private void reassure(boolean noVerdict, long now, List<Grant> grants) {
        if (timingOut.isEmpty() && reassured.isEmpty()) {
            return;
        }
        reassured.values().removeIf(at -> now - at >= RENEWAL_NANOS);
        if (mode != BrakeMode.OFF && answersMost()) {
            timingOut.forEach((instance, service) -> {
                Caller caller = callers.get(service);
                boolean free = noVerdict || (caller != null && caller.spared);
                if (free && reassured.putIfAbsent(instance, now) == null) {
                    grants.add(new Grant(service, instance, lease(Verdict.HEALTHY, true, false)));
                }
            });
        }
        timingOut.clear();
    }

    private boolean answersMost() {
        Evidence seen = history.last(history.lengthFor(20, History.LENGTH));
        return seen.unsuccessful().isLikelyBelow(1.0 / 3);
    }

    BrakeState state() {
        if (mode == BrakeMode.OFF) {
            return BrakeState.OFF;
        }
        return switch (controller.phase()) {
            case WATCHING ->
                controller.hasEnough() && !Signs.isTroubled(recent()) ? BrakeState.HEALTHY : BrakeState.NO_VERDICT;
            case MEASURING, TRYING -> BrakeState.TESTING;
            case HOLDING -> BrakeState.OVERLOADED;
            case HELPING -> BrakeState.HELPFUL;
        };
    }

    private Evidence recent() {
        return history.last(history.lengthFor(200, History.LENGTH));
    }

    boolean hasVerdict() {
        return controller.phase() != Phase.WATCHING;
    }

    BrakeStatus status() {
        BrakeState state = state();
        Evidence recent = recent();
        Lease lease = lease();
        Evidence off = controller.withRetriesOff();
        Evidence on = controller.withRetriesOn();
        return new BrakeStatus(
                target,
                operation,
                mode,
                state,
                Summaries.of(state, controller, recent),
                controller.stopsRetries(),
                lease != null && lease.beyondBudget(),
                controller.secondsInPhase(),
                controller.secondsToTrial(),
                recent.reading(),
                off == null ? null : off.reading(),
                on == null ? null : on.reading(),
                witnesses.size(),
                witnesses.setAside(),
                callers.entrySet().stream()
                        .filter(entry -> entry.getValue().spared)
                        .map(Map.Entry::getKey)
                        .toList());
    }

    /** A calling service. */
    private static final class Caller {
        final Evidence recent = new Evidence();
        int idleFor;
        boolean spared;
        long leasedAt;

        @Nullable
        Lease lease;
    }
}
