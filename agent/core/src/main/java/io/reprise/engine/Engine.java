package io.reprise.engine;

import io.reprise.call.ContextCarrier;
import io.reprise.call.LinkStatus;
import io.reprise.chain.Inbound;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Lease;
import io.reprise.snapshot.Names;
import io.reprise.snapshot.Snapshot;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One agent's targets and the policies they are under. Adapters take lanes from it, and a link keeps it current. */
public final class Engine {
    /** Targets told apart, beyond those that the snapshot has a route to. The rest share one that is never retried. */
    private static final int MOST_TARGETS = 2000;

    final Timekeeper time;
    final RandomGenerator random;
    final Events events;
    final Policies policies;
    final @Nullable ContextCarrier carrier;
    final CallersContext plainContext;

    /** Named operations over all targets, which {@link Target} limits. */
    final AtomicInteger operations = new AtomicInteger();

    volatile Mode defaultMode = Mode.ENFORCE;

    private final EngineSettings settings;
    private final Map<String, Target> targets = new ConcurrentHashMap<>();
    private final InboundMeter requests = new InboundMeter();
    private final Readiness readiness = new Readiness();
    private volatile @Nullable Link link;
    private volatile @Nullable Reporter reporter;

    public Engine(EngineSettings settings) {
        this.settings = settings;
        time = settings.time();
        random = settings.random();
        carrier = settings.carrier();
        events = new Events(settings.listeners(), time);
        plainContext = CallersContext.plain(events);
        policies = new Policies(settings);
    }

    public EngineSettings settings() {
        return settings;
    }

    /** A target by name. The server is told of it on first use. */
    public Target target(String name) {
        return find(name).announce();
    }

    /** The target that a host means. */
    public Target targetAt(String host, int port) {
        policies.awaitDisk();
        String name = policies.targetAt(host, port);
        Target target = find(targets.containsKey(name) || Names.problem(name) == null ? name : Sample.OVERFLOW);
        // With no snapshot yet, the host may turn out to be another target's, so it is not announced as one itself.
        return policies.exist() ? target.announce() : target;
    }

    /** See {@code Reprise.inbound}. */
    public Inbound inbound(Function<String, @Nullable String> header) {
        Inbound inbound = new Inbound(header, isGateway(), time);
        requests.add(inbound.isProxyRetry());
        return inbound;
    }

    boolean isGateway() {
        policies.awaitDisk();
        return policies.ownLayer() == Layer.GATEWAY;
    }

    private Target find(String name) {
        Target target = targets.get(name);
        return target != null ? target : add(Names.require("target", name));
    }

    private synchronized Target add(String name) {
        boolean fits = targets.size() < MOST_TARGETS || policies.names(name);
        return targets.computeIfAbsent(fits ? name : Sample.OVERFLOW, key -> {
            Target target = new Target(this, key);
            target.rebind();
            return target;
        });
    }

    /** Starts announcing targets and reporting telemetry to a link. */
    public void attach(Link opened) {
        Reporter started = new Reporter(this, opened);
        synchronized (this) {
            link = opened;
            reporter = started;
        }
        started.start();
    }

    /** Sends the last counts and closes the link. Calls carry on under the policies they have. */
    public void close() {
        Link closing;
        Reporter stopping;
        synchronized (this) {
            closing = link;
            stopping = reporter;
            link = null;
        }
        expectServer(false);
        if (closing != null && stopping != null) {
            stopping.stop();
            closing.close();
        }
    }

    public LinkStatus status() {
        Link current = link;
        return current == null ? LinkStatus.NEVER_CONNECTED : current.status();
    }

    void reportSoon(Lane lane) {
        Reporter current = reporter;
        if (current != null) {
            current.hurry(lane);
        }
    }

    void targetsChanged() {
        Link current = link;
        if (current != null) {
            current.targetsChanged();
        }
    }

    public List<Declaration> declarations() {
        return targets.values().stream()
                .map(Target::declaration)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Puts a snapshot in force. If it is not for this agent, throws an exception that says why and changes nothing. */
    public void apply(Snapshot snapshot) {
        synchronized (this) {
            policies.replace(snapshot);
            rebindAll();
        }
        readiness.recheck();
    }

    /** Sets the mode of every policy in which nobody has written one. */
    public synchronized void setDefaultMode(Mode mode) {
        defaultMode = mode;
        rebindAll();
    }

    private void rebindAll() {
        for (Target target : targets.values()) {
            target.rebind();
        }
    }

    public void accept(Lease lease) {
        find(lease.target()).lane(lease.operation()).accept(lease);
    }

    /** What every lane has counted since the last time. */
    public List<Sample> drain() {
        List<Sample> samples = new ArrayList<>();
        for (Target target : targets.values()) {
            for (Lane lane : target.lanes()) {
                Counts counts = lane.meter.drain(lane.binding().breaker);
                if (counts != null) {
                    samples.add(new Sample(target.name, lane.operation, counts));
                }
            }
        }
        return samples;
    }

    /** The requests served since the last time, or null if none were. The link asks, as nothing waits for these. */
    public @Nullable Sample drainInbound() {
        return requests.drain();
    }

    /** A link is about to read a snapshot from disk. It runs the returned task when it has, or has failed to. */
    public Runnable expectDisk() {
        return policies.expectDisk();
    }

    /** Whether a link's first try at the server is still under way, so that a snapshot from disk may be stale. */
    public void expectServer(boolean expecting) {
        readiness.expectServer(expecting);
    }

    /** See {@code Reprise.awaitPolicies}. */
    public boolean awaitPolicies(Duration timeout) throws InterruptedException {
        return readiness.await(this::hasPolicies, timeout);
    }

    private boolean hasPolicies() {
        return policies.exist() && targets.values().stream().noneMatch(Target::awaitsPolicy);
    }
}
