package io.reprise.server.agents;

import static java.util.Objects.requireNonNull;

import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.reprise.proto.LinkWire;
import io.reprise.proto.v1.LinkProto;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.TelemetryProto;
import io.reprise.server.access.Token;
import io.reprise.server.telemetry.Intake;
import io.reprise.snapshot.Names;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The protocol on one stream, confined to its event loop. Nothing is read until a token admits it.
 * Silence is counted in ticks of a second, so neither a jump of the clock nor a pause of the server drops any agent.
 */
final class AgentStream implements StreamObserver<AgentMessage> {
    private static final long HEARTBEAT_TICKS = LinkWire.HEARTBEAT.toSeconds() - 1;

    private final Line line;
    private final Inlet inlet;
    private final Fleet fleet;
    private final Intake intake;
    private final Clock clock;
    private @Nullable Token token;
    private @Nullable Agent agent;
    private Instant heardAt;
    private @Nullable Instant reportedAt;
    private long ticks;
    private int silentTicks;

    AgentStream(Line line, Inlet inlet, Fleet fleet, Intake intake, Clock clock) {
        this.line = line;
        this.inlet = inlet;
        this.fleet = fleet;
        this.intake = intake;
        this.clock = clock;
        heardAt = clock.instant();
        line.whenReady(() -> line.run(() -> {
            if (agent != null) {
                agent.sendLatest();
            }
        }));
    }

    void admit(Token proven) {
        token = proven;
        inlet.start(
                proven.id(),
                Share.of(proven.id(), line, intake.waitOf(requireNonNull(proven.service()))),
                this::onNext);
    }

    /** From any thread, once a second. */
    void tick() {
        line.run(() -> {
            if (!inlet.isWaiting() && ++silentTicks > LinkWire.SILENCE.toSeconds()) {
                line.close(Status.UNAVAILABLE.withDescription(
                        "The agent was silent for " + LinkWire.SILENCE.toSeconds() + " s."));
            } else if (agent != null && ++ticks % HEARTBEAT_TICKS == 0) {
                intake.connected(agent.service(), agent.instance(), agent.host());
                long saved = intake.saved(agent.service(), agent.instance());
                line.send(LinkProto.ServerMessage.newBuilder()
                        .setHeartbeat(LinkProto.Heartbeat.newBuilder().setCounted(saved))
                        .build());
            }
            inlet.tick();
        });
    }

    @Override
    public void onNext(AgentMessage message) {
        if (!line.isOpen() || token == null) {
            return;
        }
        silentTicks = 0;
        if (message.hasHello() != (agent == null)) {
            line.close(Status.INVALID_ARGUMENT.withDescription("A stream must have one Hello, as its first message."));
        } else if (agent == null) {
            greet(message.getHello(), token);
        } else {
            receive(message, agent);
        }
    }

    private void greet(LinkProto.Hello hello, Token proven) {
        String problem = Names.problem(hello.getInstance());
        if (!hello.getService().equals(proven.service())) {
            line.close(Status.PERMISSION_DENIED.withDescription(
                    "The token is only for the service '" + proven.service() + "'."));
        } else if (problem != null) {
            line.close(Status.INVALID_ARGUMENT.withDescription("The instance " + problem + "."));
        } else {
            Agent greeted = new Agent(line, hello, proven, clock.instant());
            agent = greeted;
            intake.connected(greeted.service(), greeted.instance(), greeted.host());
            fleet.join(greeted);
            line.whenClosed(() -> fleet.leave(greeted));
        }
    }

    private void receive(AgentMessage message, Agent from) {
        Instant now = clock.instant();
        intake.heard(from.service(), heardAt, now);
        heardAt = now;
        switch (message.getKindCase()) {
            case ANNOUNCEMENT -> {
                from.declare(message.getAnnouncement().getTargetsList());
                fleet.redeclared(from);
            }
            case ACKNOWLEDGEMENT -> from.answered(message.getAcknowledgement(), now);
            case REPORT -> count(message.getReport(), from);
            // A heartbeat, or something from a newer agent, says only that it is alive.
            default -> {}
        }
    }

    private void count(TelemetryProto.Report report, Agent from) {
        from.dropped(report.getDropped());
        Instant at = intake.accept(from.service(), from.instance(), report);
        if (at != null) {
            // A backlog shows that the agent was counting all the while, so the seconds between its reports had no
            // calls.
            intake.heard(from.service(), reportedAt == null ? at : reportedAt, at);
            reportedAt = at;
        }
    }

    @Override
    public void onError(Throwable cancelled) {
        line.close(Status.CANCELLED);
    }

    @Override
    public void onCompleted() {
        line.close(Status.OK);
    }
}
