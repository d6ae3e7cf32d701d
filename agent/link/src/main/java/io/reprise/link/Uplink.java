package io.reprise.link;

import io.reprise.call.LinkStatus;
import io.reprise.engine.Engine;
import io.reprise.engine.LinkSettings;
import io.reprise.engine.Log;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.proto.DeliveryReader;
import io.reprise.proto.LinkWire;
import io.reprise.proto.SnapshotWire;
import io.reprise.proto.v1.LinkProto.Acknowledgement;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.Announcement;
import io.reprise.proto.v1.LinkProto.Declaration;
import io.reprise.proto.v1.LinkProto.Delivery;
import io.reprise.proto.v1.LinkProto.Hello;
import io.reprise.proto.v1.LinkProto.Lease;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.snapshot.Snapshot;
import io.reprise.telemetry.Sample;
import io.reprise.time.Timekeeper;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** What the agent says to the server and does with its answers, over one stream after another. On the link's thread. */
final class Uplink implements Connector.Listener {
    /** A problem is logged once until the link is well again, and only this many different ones. */
    private static final int MOST_LOGGED_PROBLEMS = 32;

    private final Engine engine;
    private final SnapshotStore store;
    private final LinkThread thread;
    private final Timing timing;
    private final Connector connector;
    private final String instance = UUID.randomUUID().toString();
    private final ReportQueue reports = new ReportQueue(Timekeeper.system());
    private final Map<String, Declaration> announced = new HashMap<>();
    private final DeliveryReader deliveries = new DeliveryReader();
    private final Set<String> loggedProblems = new HashSet<>();

    private @Nullable Stream stream;
    private boolean reportedLately;
    private boolean closing;

    private volatile LinkStatus status = LinkStatus.NEVER_CONNECTED;

    Uplink(LinkSettings settings, Engine engine, SnapshotStore store, LinkThread thread, Timing timing) {
        this.engine = engine;
        this.store = store;
        this.thread = thread;
        this.timing = timing;
        Nodes nodes = new Nodes(ServerAddress.of(settings.servers()), timing, new Random());
        connector = new Connector(nodes, new Credentials(settings), thread, timing, this);
    }

    LinkStatus status() {
        return status;
    }

    void start() {
        watchInbound();
        connector.connect();
        // Loads what the first snapshot needs while the connection is being made.
        Policy unused = Policy.builtIn(Layer.SERVICE);
    }

    @Override
    public Hello hello() {
        return Hello.newBuilder()
                .setService(engine.settings().service())
                .setInstance(instance)
                .setVersion(Objects.toString(Uplink.class.getPackage().getImplementationVersion(), ""))
                .setHost(System.getenv().getOrDefault("HOSTNAME", ""))
                .setLayer(LinkWire.write(engine.settings().layer()))
                .addAllTargets(
                        engine.declarations().stream().map(LinkWire::write).toList())
                .build();
    }

    @Override
    public void onStream(Stream opened) {
        stream = opened;
        announced.clear();
        opened.hello.getTargetsList().forEach(each -> announced.put(each.getTarget(), each));
        announce();
        reports.rewind();
        onReady();
    }

    void announce() {
        if (stream != null) {
            List<Declaration> fresh = unannounced();
            if (!fresh.isEmpty()) {
                stream.send(AgentMessage.newBuilder()
                        .setAnnouncement(Announcement.newBuilder().addAllTargets(fresh)));
            }
        }
    }

    private List<Declaration> unannounced() {
        List<Declaration> fresh = engine.declarations().stream()
                .map(LinkWire::write)
                .filter(each -> !each.equals(announced.get(each.getTarget())))
                .toList();
        fresh.forEach(each -> announced.put(each.getTarget(), each));
        return fresh;
    }

    /** @param skipped how many reports were lost on their way here since the last */
    void report(List<Sample> samples, long earlyNanos, long skipped) {
        List<Sample> all = new ArrayList<>(samples);
        Sample inbound = engine.drainInbound();
        if (inbound != null) {
            all.add(inbound);
        }
        reportedLately = true;
        reports.skip(skipped);
        reports.add(all, earlyNanos);
        onReady();
    }

    /** Inbound counts ride on the engine's reports. A service that makes no calls has none, and needs its own. */
    private void watchInbound() {
        Future<?> unused = thread.schedule(timing.heartbeat().toNanos(), this::watchInbound);
        if (!reportedLately) {
            report(List.of(), 0, 0);
        }
        reportedLately = false;
    }

    @Override
    public void onReady() {
        while (stream != null && stream.isReady() && reports.hasUnsent()) {
            stream.send(AgentMessage.newBuilder().setReport(reports.nextUnsent()));
        }
    }

    @Override
    public void onMessage(ServerMessage message) {
        status = new LinkStatus(status.connected(), status.revision(), Instant.now(), status.problem());
        switch (message.getKindCase()) {
            case DELIVERY -> receive(message.getDelivery());
            case LEASES -> message.getLeases().getLeasesList().forEach(this::receive);
            case HEARTBEAT -> reports.confirm(message.getHeartbeat().getCounted());
            default -> {} // Newer than this agent.
        }
    }

    private void receive(Delivery delivery) {
        Snapshot accepted = null;
        String rejection = "";
        try {
            Snapshot snapshot = SnapshotWire.read(deliveries.snapshotOf(delivery));
            engine.apply(snapshot);
            accepted = snapshot;
        } catch (RuntimeException e) {
            rejection = Objects.toString(e.getMessage(), e.toString());
        }
        if (stream != null) {
            stream.send(AgentMessage.newBuilder()
                    .setAcknowledgement(Acknowledgement.newBuilder()
                            .setHash(delivery.getHash())
                            .setRejection(rejection)));
        }
        if (accepted == null) {
            String problem = "Rejected the policies of revision " + delivery.getRevision() + ": " + rejection;
            status = new LinkStatus(true, status.revision(), status.lastHeard(), problem);
            logOnce(problem, null);
        } else {
            status = new LinkStatus(true, delivery.getRevision(), status.lastHeard(), null);
            if (!loggedProblems.isEmpty() && stream != null) {
                Log.write(Level.INFO, "Policies from the Reprise server at " + stream.node + " are in force");
                loggedProblems.clear();
            }
        }
        engine.expectServer(false);
        if (accepted != null) {
            store.save(accepted);
        }
    }

    private void receive(Lease lease) {
        try {
            engine.accept(LinkWire.read(lease));
        } catch (IllegalArgumentException notUnderstood) {
            // Without a lease the local budget applies, which is always safe.
        }
    }

    @Override
    public void onLost(String problem, boolean allTried, @Nullable Throwable error) {
        stream = null;
        status = new LinkStatus(false, status.revision(), status.lastHeard(), problem);
        if (allTried) {
            engine.expectServer(false);
        }
        if (!closing) {
            logOnce(problem + ". Calls carry on under the last policies known, if any, while it keeps trying", error);
        }
    }

    void fail(Throwable error) {
        connector.fail(error);
    }

    /** Sends what is left, and lets the server read it for up to {@code graceNanos}. */
    void close(long graceNanos, Runnable done) {
        closing = true;
        report(List.of(), 0, 0);
        connector.close(graceNanos, done);
    }

    private void logOnce(String problem, @Nullable Throwable error) {
        if (loggedProblems.size() < MOST_LOGGED_PROBLEMS && loggedProblems.add(problem)) {
            Log.write(Level.WARNING, problem, error);
        }
    }
}
