package io.reprise.server.agents;

import com.google.common.base.Ascii;
import io.grpc.Status;
import io.reprise.proto.LinkWire;
import io.reprise.proto.v1.LinkProto;
import io.reprise.server.access.Token;
import io.reprise.snapshot.Names;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An agent that has said hello: what it declares, and which snapshot it holds. Safe for concurrent use. */
final class Agent {
    /** An answer to a snapshot older than this many is of no interest. */
    private static final int MOST_REMEMBERED = 16;

    private static final int LONGEST_REJECTION = 1_000;

    private final Line line;
    private final String service;
    private final String instance;
    private final String host;
    private final String version;
    private final String tokenName;
    private final Instant connectedAt;
    private final Map<String, Origin> sentOrigins = new LinkedHashMap<>();
    private volatile Declared declared;
    private @Nullable Offer latest;
    private @Nullable Offer sent;
    private String heldHash = "";
    private volatile @Nullable Holding holding;
    private ConnectedAgent.@Nullable Rejection rejection;
    private volatile long droppedReports;
    private volatile Runnable whenChanged = () -> {};

    Agent(Line line, LinkProto.Hello hello, Token token, Instant now) {
        this.line = line;
        service = hello.getService();
        instance = hello.getInstance();
        host = Ascii.truncate(hello.getHost(), Names.LONGEST, "...");
        version = Ascii.truncate(hello.getVersion(), Names.LONGEST, "...");
        tokenName = token.name();
        connectedAt = now;
        declared = new Declared(LinkWire.read(hello.getLayer()), Map.of());
        declare(hello.getTargetsList());
    }

    String service() {
        return service;
    }

    String instance() {
        return instance;
    }

    String host() {
        return host;
    }

    Declared declared() {
        return declared;
    }

    synchronized void declare(List<LinkProto.Declaration> targets) {
        declared = declared.plus(targets.stream().map(LinkWire::read).toList(), Declared.MOST_TARGETS);
    }

    /** When it is offered or answers a snapshot. The task must not wait. */
    void whenChanged(Runnable task) {
        whenChanged = task;
    }

    /** Replaces any offer not sent yet, so a slow reader is owed one snapshot however many it missed. */
    synchronized void offer(Offer offer, Instant now) {
        Offer previous = latest;
        latest = offer;
        if (!isSent(offer)) {
            line.run(this::sendLatest);
            whenChanged.run();
        } else if (previous != null && !Objects.equals(previous.canary(), offer.canary())) {
            // A promotion sends the canary's agents nothing, yet what they hold is now a revision.
            Origin origin = new Origin(offer.revision(), offer.canary());
            sentOrigins.put(offer.hash(), origin);
            if (heldHash.equals(offer.hash())) {
                hold(origin, now);
                whenChanged.run();
            }
        }
    }

    private void hold(Origin origin, Instant now) {
        Holding held = holding;
        boolean sameCohort = held != null && Objects.equals(held.canary(), origin.canary());
        holding = new Holding(origin.revision(), origin.canary(), held != null && sameCohort ? held.since() : now);
    }

    /** Only on the line's own thread. */
    void sendLatest() {
        LinkProto.ServerMessage message = line.isReady() ? takeUnsent() : null;
        if (message != null) {
            line.send(message);
        }
    }

    private boolean isSent(Offer offer) {
        return sent != null && sent.hash().equals(offer.hash());
    }

    private synchronized LinkProto.@Nullable ServerMessage takeUnsent() {
        Offer offer = latest;
        if (offer == null || isSent(offer)) {
            return null;
        }
        LinkProto.ServerMessage message = offer.messageAfter(sent);
        sent = offer;
        sentOrigins.remove(offer.hash());
        sentOrigins.put(offer.hash(), new Origin(offer.revision(), offer.canary()));
        if (sentOrigins.size() > MOST_REMEMBERED) {
            sentOrigins.remove(sentOrigins.keySet().iterator().next());
        }
        return message;
    }

    synchronized void answered(LinkProto.Acknowledgement answer, Instant now) {
        Origin origin = sentOrigins.get(answer.getHash());
        if (origin == null) {
            return;
        }
        if (answer.getRejection().isEmpty()) {
            heldHash = answer.getHash();
            hold(origin, now);
            rejection = null;
        } else {
            rejection = new ConnectedAgent.Rejection(
                    origin.revision(), Ascii.truncate(answer.getRejection(), LONGEST_REJECTION, "..."));
        }
        whenChanged.run();
    }

    void dropped(long reports) {
        droppedReports = reports;
    }

    void send(LinkProto.ServerMessage message) {
        line.run(() -> line.send(message));
    }

    void disconnect(Status why) {
        line.run(() -> line.close(why));
    }

    synchronized Presence presence(boolean open) {
        return new Presence(describe(), holding, open);
    }

    synchronized ConnectedAgent describe() {
        boolean current = latest != null && latest.hash().equals(heldHash);
        Holding held = holding;
        return new ConnectedAgent(
                service,
                instance,
                host,
                version,
                tokenName,
                connectedAt,
                held == null ? null : Long.valueOf(held.revision()),
                held == null ? null : held.canary(),
                current,
                rejection,
                droppedReports);
    }

    private record Origin(long revision, @Nullable Long canary) {}
}
