package io.reprise.server.agents;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.quarkus.grpc.GrpcService;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.reprise.proto.v1.AgentLinkGrpc;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.server.telemetry.Intake;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import java.time.Clock;

/** Opens agents' streams. */
@GrpcService
public class AgentLinkService extends AgentLinkGrpc.AgentLinkImplBase {
    private static final String EXCHANGE = "reprise.exchange";

    private final Admissions admissions;
    private final LargeMessages largeMessages;
    private final Fleet fleet;
    private final Intake intake;
    private final Clock clock;
    private final StreamCaps caps;

    AgentLinkService(
            Admissions admissions,
            LargeMessages largeMessages,
            Fleet fleet,
            Intake intake,
            Clock clock,
            StreamCaps caps) {
        this.caps = caps;
        this.admissions = admissions;
        this.largeMessages = largeMessages;
        this.fleet = fleet;
        this.intake = intake;
        this.clock = clock;
    }

    /** Quarkus gives a gRPC method no way to its HTTP exchange, which {@link Line} needs. */
    static void keepExchange(@Observes Filters filters) {
        filters.register(
                http -> {
                    Vertx.currentContext().putLocal(EXCHANGE, http);
                    http.next();
                },
                1000);
    }

    @Override
    public StreamObserver<AgentMessage> connect(StreamObserver<ServerMessage> out) {
        Context loop = Vertx.currentContext();
        RoutingContext http = loop.getLocal(EXCHANGE);
        Line line = new Line(loop, http, (ServerCallStreamObserver<ServerMessage>) out);
        Inlet inlet = new Inlet(http.request(), line, largeMessages);
        AgentStream stream = new AgentStream(line, inlet, fleet, intake, clock);
        if (fleet.open(stream)) {
            line.whenClosed(() -> fleet.closed(stream));
            admissions.admit(http.request(), loop, line, stream::admit);
        } else {
            line.close(Status.RESOURCE_EXHAUSTED.withDescription(
                    "The server has its limit of " + caps.inAll() + " streams."));
        }
        return stream;
    }
}
