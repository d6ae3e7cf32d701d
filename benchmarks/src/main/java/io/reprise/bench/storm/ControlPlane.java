package io.reprise.bench.storm;

import io.reprise.engine.Engine;
import io.reprise.engine.Link;
import io.reprise.server.brake.Brake;
import io.reprise.server.brake.BrakeStatus;
import io.reprise.server.brake.Grant;
import io.reprise.server.policy.model.BrakeMode;
import io.reprise.snapshot.Lease;
import io.reprise.telemetry.Sample;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The shipped brake at the server's own tick, with a stream to each agent that delays messages but keeps their order. */
final class ControlPlane {
    private final Brake brake = new Brake(target -> BrakeMode.AUTO);
    private final Map<String, Map<String, Stream>> services = new HashMap<>();
    private final Map<String, String> traced = new HashMap<>();
    private final Scenario scenario;
    private final Timekeeper time;
    private final RandomGenerator random;
    private final @Nullable Consumer<String> trace;
    private boolean away;

    ControlPlane(Scenario scenario, Timekeeper time, RandomGenerator random, @Nullable Consumer<String> trace) {
        this.scenario = scenario;
        this.time = time;
        this.random = random;
        this.trace = trace;
        time.schedule(random.nextLong(Brake.TICK.toNanos()), this::tick);
    }

    Link connect(Engine engine) {
        String service = engine.settings().service();
        Map<String, Stream> agents = services.computeIfAbsent(service, key -> new LinkedHashMap<>());
        Stream stream = new Stream(engine, service, service + "-" + agents.size());
        agents.put(stream.instance, stream);
        engine.attach(stream);
        return stream;
    }

    void goAway() {
        away = true;
    }

    private void tick() {
        if (away) {
            return;
        }
        for (Grant grant : brake.tick(time.nanos())) {
            Map<String, Stream> agents = services.getOrDefault(grant.service(), Map.of());
            Stream one = grant.instance() == null ? null : agents.get(grant.instance());
            (one == null ? agents.values() : List.of(one)).forEach(stream -> stream.send(grant.lease()));
        }
        if (trace != null) {
            traceChanges(trace);
        }
        time.schedule(Brake.TICK.toNanos(), this::tick);
    }

    private void traceChanges(Consumer<String> lines) {
        for (int tier = 1; tier <= scenario.chain().size(); tier++) {
            for (BrakeStatus status : brake.statusOf(scenario.service(tier))) {
                String state = status.state().name().toLowerCase(Locale.ROOT).replace('_', ' ');
                String seen = state + status.retriesStopped();
                if (!seen.equals(traced.put(status.target(), seen)) && time.nanos() >= Run.HEALTHY.toNanos()) {
                    lines.accept(status.target() + " " + state + ": " + status.summary());
                }
            }
        }
    }

    private final class Stream implements Link {
        private final Engine engine;
        private final String service;
        private final String instance;
        private long reportArrives;
        private long leaseArrives;

        Stream(Engine engine, String service, String instance) {
            this.engine = engine;
            this.service = service;
            this.instance = instance;
        }

        @Override
        public void report(List<Sample> samples, long earlyNanos) {
            if (!away) {
                reportArrives = deliver(
                        reportArrives,
                        () -> samples.forEach(sample -> brake.record(service, instance, sample, Duration.ZERO)));
            }
        }

        void send(Lease lease) {
            leaseArrives = deliver(leaseArrives, () -> engine.accept(lease));
        }

        private long deliver(long notBefore, Runnable message) {
            long longest = scenario.linkDelay().toNanos();
            long arrives = Math.max(notBefore, time.nanos() + random.nextLong(longest / 10, longest));
            time.schedule(arrives - time.nanos(), message);
            return arrives;
        }

        @Override
        public void targetsChanged() {}

        @Override
        public void close() {}
    }
}
