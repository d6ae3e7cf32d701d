package io.reprise.engine;

import io.reprise.policy.Layer;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Names;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Route;
import io.reprise.telemetry.Sample;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What this process keeps for one target: its route, its budget, its pause and its lanes. */
public final class Target {
    /** Operations told apart, beyond those the policy names. Names built from ids must not use up memory. */
    private static final int MOST_OPERATIONS = 64;

    private static final int MOST_OPERATIONS_IN_ALL = 2000;

    final Engine engine;
    final String name;
    final TokenBudget budget = new TokenBudget();

    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
    private final Lane unnamed;
    private final PauseState pause = new PauseState();
    private volatile boolean announced;
    private volatile @Nullable Layer declared;
    private volatile @Nullable Route route;

    Target(Engine engine, String name) {
        this.engine = engine;
        this.name = name;
        unnamed = new Lane(this, "", null, Layer.SERVICE);
        lanes.put("", unnamed);
    }

    /** The lane of calls that name no operation. */
    public Lane lane() {
        return unnamed;
    }

    public Lane lane(String operation) {
        Lane lane = lanes.get(operation);
        return lane != null ? lane : addLane(Names.require("operation", operation));
    }

    /** The lane for whole transactions. Declare the target a database first. */
    public Lane transactions() {
        return lane(Operation.TRANSACTIONS);
    }

    /** The lane of the first operation whose {@code match} fits an HTTP request. */
    public Lane laneMatching(String method, String path) {
        if (route == null) {
            engine.policies.awaitDisk();
        }
        Route current = route;
        return current == null ? unnamed : lane(current.operationMatching(method, path));
    }

    /** Whether the calling service is a gateway, which repeats fewer HTTP methods. */
    public boolean isCalledFromGateway() {
        return engine.isGateway();
    }

    /** Declares the target's layer. One stored on the server wins. */
    public void declare(Layer layer) {
        if (declared != layer) {
            declared = layer;
            rebind();
            engine.targetsChanged();
        }
    }

    private synchronized Lane addLane(String operation) {
        Route current = route;
        boolean fits = (lanes.size() <= MOST_OPERATIONS && engine.operations.get() < MOST_OPERATIONS_IN_ALL)
                || (current != null
                        && current.operations().stream()
                                .anyMatch(each -> each.name().equals(operation)));
        return lanes.computeIfAbsent(fits ? operation : Sample.OVERFLOW, key -> {
            engine.operations.incrementAndGet();
            return new Lane(this, key, current, governing());
        });
    }

    synchronized void rebind() {
        Route current = name.equals(Sample.OVERFLOW) ? null : engine.policies.routeTo(name, declared);
        Layer governing = governing();
        lanes.values().forEach(lane -> lane.bind(current, governing));
        pause.update(engine.policies.pausesOf(name), engine.time.now(), engine.random);
        route = current;
    }

    private Layer governing() {
        return Layer.governing(engine.policies.ownLayer(), declared);
    }

    Target announce() {
        if (!announced && !name.equals(Sample.OVERFLOW)) {
            announced = true;
            engine.targetsChanged();
        }
        return this;
    }

    @Nullable
    Declaration declaration() {
        return announced ? new Declaration(name, declared) : null;
    }

    boolean awaitsPolicy() {
        return announced && route == null;
    }

    boolean isPaused(boolean background) {
        return pause.holds(background, engine.time);
    }

    Collection<Lane> lanes() {
        return lanes.values();
    }
}
