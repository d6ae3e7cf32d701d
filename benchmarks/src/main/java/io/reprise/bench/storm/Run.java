package io.reprise.bench.storm;

import io.reprise.bench.storm.Scenario.Fault;
import io.reprise.bench.storm.Scenario.Tier;
import io.reprise.decision.Reason;
import io.reprise.engine.Link;
import io.reprise.policy.Backoff;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import io.reprise.time.VirtualTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One scenario under one strategy, from one seed. Every strategy meets the same arrivals for a given seed. */
final class Run {
    static final Duration HEALTHY = Duration.ofSeconds(30);

    private static final Duration SECOND = Duration.ofSeconds(1);

    /** With no failed call for this long, the chain has recovered. */
    private static final Duration QUIET = Duration.ofSeconds(10);

    /** If calls still fail this long after the fault, it never does. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final Duration SERVER_LEAVES = HEALTHY.minusSeconds(10);
    private static final long HOP_NANOS = 1_000_000;
    private static final Backoff MESH_BACKOFF = Backoff.exponential(Duration.ofMillis(25), Duration.ofMillis(250));

    private final Scenario scenario;
    private final VirtualTime time = new VirtualTime();
    private final SplittableRandom arrivals;
    private final SplittableRandom random;
    private final Leaf leaf;
    private final List<List<Instance>> tiers = new ArrayList<>();
    private long calls;
    private long unfinished;
    private long successes;
    private long attempts;
    private int mostAttempts;
    private long lastFailure;

    private Run(Scenario scenario, long seed) {
        this.scenario = scenario;
        random = new SplittableRandom(seed);
        arrivals = random.split();
        leaf = new Leaf(scenario, HEALTHY.toNanos(), time, random);
    }

    /** Gives {@code trace}, if there is one, a line for each change in the brake's state. */
    static Result of(Scenario scenario, Strategy strategy, long seed, @Nullable Consumer<String> trace) {
        Run run = new Run(scenario, seed);
        run.build(strategy, trace == null ? null : line -> trace.accept(run.clock() + line));
        return run.measure();
    }

    private String clock() {
        return String.format(Locale.ROOT, "%7.2f s  ", (time.nanos() - HEALTHY.toNanos()) / 1e9);
    }

    private void build(Strategy strategy, @Nullable Consumer<String> trace) {
        ControlPlane server = new ControlPlane(scenario, time, random, trace);
        if (scenario.serverAway()) {
            time.schedule(SERVER_LEAVES.toNanos(), server::goAway);
        }
        for (Tier tier : scenario.chain()) {
            boolean last = tiers.size() == scenario.chain().size() - 1;
            List<Instance> instances = new ArrayList<>();
            for (int i = 0; i < scenario.processes(); i++) {
                if (strategy == Strategy.REPRISE && tier.agent()) {
                    AgentInstance instance = new AgentInstance(scenario, tiers.size(), time, random);
                    Link link = server.connect(instance.engine);
                    if (last && i == 0 && scenario.fault().falseFailures() > 0) {
                        time.schedule(random.nextLong(SECOND.toNanos()), () -> lie(link));
                    }
                    instances.add(instance);
                } else {
                    instances.add(new PlainInstance(tier, strategy.throttle(tier.retries(), last, time), time, random));
                }
            }
            tiers.add(instances);
        }
    }

    private void lie(Link link) {
        if (leaf.isFaulty()) {
            int madeUp = scenario.fault().falseFailures();
            Counts counts = new Counts()
                    .add(Counter.CALLS, madeUp)
                    .add(Counter.ATTEMPTS, madeUp)
                    .add(Counter.FAULTS, madeUp)
                    .add(Reason.BUDGET, madeUp);
            link.report(List.of(new Sample(scenario.service(tiers.size()), "", counts)), 0);
        }
        time.schedule(SECOND.toNanos(), () -> lie(link));
    }

    private Result measure() {
        Fault fault = scenario.fault();
        long over = HEALTHY.plus(fault.stall().isZero() ? fault.lasts() : fault.stall())
                .toNanos();
        long givenUp = over + PATIENCE.toNanos();
        scheduleArrival();
        time.advance(HEALTHY.plus(fault.lasts()));
        boolean recovered = false;
        while (unfinished > 0 || (!recovered && time.nanos() < givenUp && leaf.busyUntil() < givenUp)) {
            if (time.nanos() > givenUp + Duration.ofHours(1).toNanos()) {
                throw new IllegalStateException(unfinished + " calls never ended in " + scenario.name());
            }
            time.advance(SECOND);
            recovered = time.nanos() - Math.max(over, lastFailure) >= QUIET.toNanos();
        }
        double recovery = recovered ? Math.max(0, lastFailure - over) / 1e9 : Double.POSITIVE_INFINITY;
        return new Result(calls, successes, attempts, mostAttempts, recovery);
    }

    private void scheduleArrival() {
        time.schedule((long) (arrivals.nextExponential() / scenario.rate() * 1e9), () -> {
            new Call().begin();
            scheduleArrival();
        });
    }

    /** One call at the gateway, and everything that is sent on its behalf. */
    private final class Call {
        private final boolean measured = leaf.isFaulty();
        private int sentToLeaf;

        void begin() {
            calls += measured ? 1 : 0;
            unfinished += measured ? 1 : 0;
            enter(0, Map.of(), response -> {
                unfinished -= measured ? 1 : 0;
                if (response != Response.OK) {
                    lastFailure = time.nanos();
                } else if (measured) {
                    successes++;
                }
            });
        }

        private void enter(int tier, Map<String, String> headers, Consumer<Response> respond) {
            int index = random.nextInt(scenario.processes());
            boolean last = tier == tiers.size() - 1;
            Downstream network = (sent, onResponse) -> time.schedule(HOP_NANOS, () -> {
                if (last) {
                    mostAttempts = Math.max(mostAttempts, ++sentToLeaf);
                    boolean reached = leaf.receive(index, onResponse);
                    attempts += reached && measured ? 1 : 0;
                } else {
                    enter(tier + 1, sent, onResponse);
                }
            });
            Downstream downstream = scenario.meshRetries() == 0
                    ? network
                    : (sent, onResponse) -> sendThroughMesh(network, 1, sent, onResponse);
            tiers.get(tier).get(index).serve(headers, last ? scenario.leafCalls() : 1, downstream, respond);
        }

        /** A proxy that numbers its attempts as Envoy can, and knows nothing of the spent mark. */
        private void sendThroughMesh(
                Downstream network, int attempt, Map<String, String> headers, Consumer<Response> onResponse) {
            Map<String, String> numbered = new HashMap<>(headers);
            numbered.put("x-envoy-attempt-count", Integer.toString(attempt));
            network.send(numbered, response -> {
                if (response == Response.OK || attempt > scenario.meshRetries()) {
                    onResponse.accept(response);
                } else {
                    time.schedule(
                            MESH_BACKOFF.waitNanos(attempt, 0, random),
                            () -> sendThroughMesh(network, attempt + 1, headers, onResponse));
                }
            });
        }
    }
}
