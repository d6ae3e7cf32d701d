package io.reprise.link;

import io.reprise.call.LinkStatus;
import io.reprise.engine.Engine;
import io.reprise.engine.Log;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What the agent says to the server and does with its answers, over one stream after another. On the link's thread. */
final class Uplink implements Stream.Listener {
    private final ServerAddress server;
    private final String token;
    private final Engine engine;
    private final SnapshotStore store;
    private final LinkThread thread;
    private final Timing timing;
    private final Timekeeper time = Timekeeper.system();
    private final String instance = UUID.randomUUID().toString();
    private final ReportQueue reports = new ReportQueue(time);
    private final Map<String, Declaration> announced = new HashMap<>();
    private final DeliveryReader deliveries = new DeliveryReader();

    private @Nullable Stream stream;
    private @Nullable Future<?> timer;
    private @Nullable Runnable whenClosed;
    private @Nullable String loggedProblem;
    private long openedAt;
    private int failures;
    private boolean reportedLately;

    private volatile LinkStatus status = LinkStatus.NEVER_CONNECTED;

    Uplink(ServerAddress server, String token, Engine engine, SnapshotStore store, LinkThread thread, Timing timing) {
        this.server = server;
        this.token = token;
        this.engine = engine;
        this.store = store;
        this.thread = thread;
        this.timing = timing;
    }

    LinkStatus status() {
        return status;
    }

    void connect() {
        openedAt = time.nanos();
        announced.clear();
        reports.rewind();
        Stream opened = new Stream(server, token, thread, timing, this);
        stream = opened;
        opened.open();
        opened.send(AgentMessage.newBuilder()
                .setHello(Hello.newBuilder()
                        .setService(engine.settings().service())
                        .setInstance(instance)
                        .setVersion(Objects.toString(Uplink.class.getPackage().getImplementationVersion(), ""))
                        .setHost(System.getenv().getOrDefault("HOSTNAME", ""))
                        .setLayer(LinkWire.write(engine.settings().layer()))
                        .addAllTargets(unannounced())));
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
    void watchInbound() {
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
            store.save(accepted);
            if (loggedProblem != null) {
                Log.write(Level.INFO, "Policies from the Reprise server at " + server + " are in force");
                loggedProblem = null;
            }
        }
        engine.expectServer(false);
    }

    private void receive(Lease lease) {
        try {
            engine.accept(LinkWire.read(lease));
        } catch (IllegalArgumentException notUnderstood) {
            // Without a lease the local budget applies, which is always safe.
        }
    }

    @Override
    public void onEnd(String why) {
        disconnect(why, null);
    }

    /** The link's own code threw, perhaps an {@link Error}: start afresh, as after any other failure. */
    void fail(Throwable error) {
        disconnect(error.toString(), error);
    }

    private void disconnect(String why, @Nullable Throwable error) {
        Stream ended = stream;
        stream = null;
        String problem = "No link to the Reprise server at " + server + ": " + why;
        status = new LinkStatus(false, status.revision(), status.lastHeard(), problem);
        engine.expectServer(false);
        if (whenClosed == null) {
            // Only a stream that lasted proves the server well: one that answers and hangs up does not.
            boolean lasted = time.nanos() - openedAt > 2 * timing.silence().toNanos();
            failures = lasted ? 1 : failures + 1;
            setTimer(timing.reconnect().waitNanos(failures, 0, ThreadLocalRandom.current()), this::connect);
            logOnce(problem + ". Calls carry on under the last policies known, if any, while it keeps trying", error);
        }
        try {
            if (ended != null) {
                ended.abort();
            }
        } finally {
            if (whenClosed != null) {
                whenClosed.run();
            }
        }
    }

    /** Lets the server read what was sent, for up to {@code graceNanos}. */
    void close(long graceNanos, Runnable done) {
        whenClosed = done;
        if (stream == null || !status.connected()) {
            disconnect("closed", null);
        } else {
            report(List.of(), 0, 0);
            stream.finish();
            setTimer(graceNanos, () -> disconnect("closed", null));
        }
    }

    private void setTimer(long nanos, Runnable task) {
        if (timer != null) {
            timer.cancel(false);
        }
        timer = thread.schedule(nanos, task);
    }

    private void logOnce(String problem, @Nullable Throwable error) {
        if (!problem.equals(loggedProblem)) {
            loggedProblem = problem;
            Log.write(Level.WARNING, problem, error);
        }
    }
}
