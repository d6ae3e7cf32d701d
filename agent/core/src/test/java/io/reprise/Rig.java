package io.reprise;

import io.reprise.call.RetryEvent;
import io.reprise.call.Work;
import io.reprise.decision.Reason;
import io.reprise.engine.Engine;
import io.reprise.engine.EngineSettings;
import io.reprise.policy.Backoff;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Pause;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import io.reprise.snapshot.Snapshot;
import io.reprise.telemetry.Counts;
import io.reprise.time.VirtualTime;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** An agent in virtual time, fed snapshots as a link would feed it. */
final class Rig {
    static final Duration WAIT = Duration.ofMillis(100);

    final VirtualTime time = new VirtualTime();
    final List<RetryEvent> events = new ArrayList<>();
    final Engine engine = new Engine(
            new EngineSettings("orders", null, null, time, new SplittableRandom(1), List.of(events::add), null));
    final Reprise reprise = new Reprise(engine);
    final Map<String, Route> routes = new HashMap<>();
    int attempts;

    /** Sets a route's policy, starting from the built-in one with a fixed wait. */
    Retrier route(String target, Consumer<Policy.Builder> change) {
        Policy.Builder policy = Policy.builtIn(Layer.SERVICE).toBuilder().backoff(Backoff.fixed(WAIT));
        change.accept(policy);
        return route(target, new Route(Layer.SERVICE, false, false, new Rule(policy.build()), List.of()));
    }

    Retrier route(String target) {
        return route(target, policy -> {});
    }

    Retrier route(String target, Route route) {
        routes.put(target, route);
        push();
        return reprise.target(target);
    }

    void push(Pause... pauses) {
        engine.apply(
                new Snapshot("orders", Layer.SERVICE, false, routes, Map.of(), Set.of(), Map.of(), List.of(pauses)));
    }

    /** Work that fails with a reset so many times, then returns "ok". */
    Work<String, SocketException> failing(int times) {
        int[] left = {times};
        return () -> {
            attempts++;
            if (left[0]-- > 0) {
                throw new SocketException("reset " + attempts);
            }
            return "ok";
        };
    }

    /** Makes a call that always fails, and returns how many attempts it got. */
    int attemptsOfFailingCall(Retrier retrier) {
        int before = attempts;
        retrier.fallback(failed -> "failed").call(() -> Rig.<String>unchecked(failing(Integer.MAX_VALUE)));
        return attempts - before;
    }

    private static <T> T unchecked(Work<T, SocketException> work) {
        try {
            return work.run();
        } catch (SocketException e) {
            throw new IllegalStateException(e);
        }
    }

    Reason lastEnding() {
        List<Reason> endings = endings();
        return endings.get(endings.size() - 1);
    }

    List<Reason> endings() {
        return events.stream()
                .filter(RetryEvent.Failed.class::isInstance)
                .map(event -> ((RetryEvent.Failed) event).reason())
                .toList();
    }

    Counts counts() {
        Counts total = new Counts();
        engine.drain().forEach(sample -> total.add(sample.counts()));
        return total;
    }

    Duration elapsed() {
        return Duration.ofNanos(time.nanos());
    }
}
