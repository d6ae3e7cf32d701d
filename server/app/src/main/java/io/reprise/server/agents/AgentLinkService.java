package io.reprise.server.agents;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.quarkus.grpc.GrpcService;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.reprise.proto.v1.AgentLinkGrpc;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.server.access.Role;
import io.reprise.server.access.Token;
import io.reprise.server.access.Tokens;
import io.reprise.server.telemetry.Intake;
import io.vertx.core.AsyncResult;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Opens agents' streams, and checks their tokens off the event loop. */
@GrpcService
public class AgentLinkService extends AgentLinkGrpc.AgentLinkImplBase {
    private static final Logger LOG = Logger.getLogger(AgentLinkService.class);
    private static final String EXCHANGE = "reprise.exchange";

    private final Tokens tokens;
    private final Fleet fleet;
    private final Intake intake;
    private final Clock clock;

    /** So that a fleet reconnecting at once costs one query for each token. {@link Fleet} knows of revocations since. */
    private final Cache<String, Future<Optional<Token>>> recentLookups = CacheBuilder.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(2))
            .maximumSize(1_000)
            .build();

    AgentLinkService(Tokens tokens, Fleet fleet, Intake intake, Clock clock) {
        this.tokens = tokens;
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
        AgentStream stream = new AgentStream(line, fleet, intake, clock);
        if (!fleet.open(stream)) {
            line.close(Status.RESOURCE_EXHAUSTED.withDescription(
                    "The server has its limit of " + Fleet.MOST_STREAMS + " streams."));
            return stream;
        }
        line.whenClosed(() -> fleet.closed(stream));
        String authorization = Objects.requireNonNullElse(http.request().getHeader("authorization"), "");
        recentLookups
                .asMap()
                .computeIfAbsent(authorization, header -> loop.executeBlocking(() -> lookUp(header), false))
                .onComplete(lookup -> line.run(() -> admit(lookup, stream, line)));
        return stream;
    }

    private Optional<Token> lookUp(String authorization) {
        try {
            return tokens.ofBearer(authorization);
        } catch (RuntimeException e) {
            LOG.error("An agent's token could not be checked: " + e);
            throw e;
        }
    }

    private static void admit(AsyncResult<Optional<Token>> lookup, AgentStream stream, Line line) {
        if (lookup.failed()) {
            line.close(Status.UNAVAILABLE.withDescription("The server cannot check tokens now."));
        } else if (lookup.result().isEmpty()) {
            line.close(Status.UNAUTHENTICATED.withDescription("The token is missing, unknown or revoked."));
        } else if (lookup.result().orElseThrow().role() != Role.AGENT) {
            line.close(Status.PERMISSION_DENIED.withDescription(
                    "An agent needs a token with the agent role, made for its service."));
        } else {
            stream.admit(lookup.result().orElseThrow());
        }
    }
}
