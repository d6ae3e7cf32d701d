package io.reprise.server.agents;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.grpc.Status;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.access.Proofs;
import io.reprise.server.access.Role;
import io.reprise.server.access.Token;
import io.reprise.server.access.TokenRevoked;
import io.reprise.server.access.Tokens;
import io.reprise.server.api.ApiException;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jboss.logging.Logger;

/** Which streams each token holds open. They end when it is revoked, on whichever node, or expires. */
@Singleton
class Admissions {
    private static final Logger LOG = Logger.getLogger(Admissions.class);

    private final Proofs proofs;
    private final Tokens tokens;
    private final Clock clock;
    private final StreamCaps caps;
    private final Map<UUID, Held> byToken = new HashMap<>();

    /** So that a fleet reconnecting at once costs one query for each token. */
    private final Cache<String, Future<Token>> recentLookups = CacheBuilder.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(1))
            .maximumSize(1_000)
            .build();

    Admissions(Proofs proofs, Tokens tokens, Clock clock, StreamCaps caps) {
        this.caps = caps;
        this.proofs = proofs;
        this.tokens = tokens;
        this.clock = clock;
    }

    void start(@Observes StartupEvent start, Loops loops) {
        Duration second = Duration.ofSeconds(1);
        // Apart, so that tokens expire while the database is away.
        loops.every(second, Loop.AGENTS, "Ending the streams of expired tokens", this::endExpired);
        loops.every(second, Loop.ACCESS, "Ending the streams of revoked tokens", this::endRevoked);
    }

    /** Checks the request's token off the event loop. Then, on it, either closes the line or calls {@code admitted}. */
    void admit(HttpServerRequest request, Context loop, Line line, Consumer<Token> admitted) {
        recentLookups
                .asMap()
                .computeIfAbsent(
                        requireNonNullElse(request.getHeader("authorization"), ""),
                        header -> loop.executeBlocking(() -> lookUp(request), false))
                .onComplete(lookup -> line.run(() -> {
                    Status status = lookup.failed() ? refusal(lookup.cause()) : hold(lookup.result(), line);
                    if (!status.isOk()) {
                        line.close(status);
                    } else if (line.isOpen()) {
                        admitted.accept(lookup.result());
                    }
                }));
    }

    private Token lookUp(HttpServerRequest request) {
        try {
            return proofs.bearer(request);
        } catch (RuntimeException e) {
            if (!(e instanceof ApiException)) {
                LOG.error("An agent's token could not be checked: " + e);
            }
            throw e;
        }
    }

    private static Status refusal(Throwable failure) {
        return failure instanceof ApiException refusal && refusal.problem().status() < 500
                ? Status.UNAUTHENTICATED.withDescription(refusal.problem().detail())
                : Status.UNAVAILABLE.withDescription("The server cannot check tokens now.");
    }

    private synchronized Status hold(Token token, Line line) {
        if (token.role() != Role.AGENT) {
            return Status.PERMISSION_DENIED.withDescription(
                    "An agent needs a token with the agent role, made for its service.");
        }
        Held held = byToken.computeIfAbsent(token.id(), first -> new Held(token, new HashSet<>()));
        if (held.lines().size() >= caps.perToken()) {
            return Status.RESOURCE_EXHAUSTED.withDescription(
                    "This token has its limit of " + caps.perToken() + " streams on this server.");
        }
        held.lines().add(line);
        line.whenClosed(() -> release(held, line));
        return Status.OK;
    }

    private synchronized void release(Held held, Line line) {
        if (held.lines().remove(line) && held.lines().isEmpty()) {
            byToken.remove(held.token().id());
        }
    }

    void revoked(@Observes(during = TransactionPhase.AFTER_SUCCESS) TokenRevoked revoked) {
        endRevoked(Set.of(revoked.id()));
    }

    /** Those held are noted first, so a token made meanwhile is not taken for one that is gone. */
    private void endRevoked() {
        Set<UUID> gone = heldTokens();
        if (!gone.isEmpty()) {
            gone.removeAll(tokens.agentTokenIds());
            endRevoked(gone);
        }
    }

    private void endRevoked(Set<UUID> ids) {
        end(token -> ids.contains(token.id()), "The token has been revoked.");
    }

    private void endExpired() {
        Instant now = clock.instant();
        end(token -> token.hasExpired(now), "The token has expired.");
    }

    private synchronized Set<UUID> heldTokens() {
        return new HashSet<>(byToken.keySet());
    }

    private synchronized void end(Predicate<Token> ended, String why) {
        recentLookups.asMap().values().removeIf(lookup -> lookup.succeeded() && ended.test(lookup.result()));
        Status status = Status.UNAUTHENTICATED.withDescription(why);
        byToken.values().stream()
                .filter(held -> ended.test(held.token()))
                .forEach(held -> held.lines().forEach(line -> line.run(() -> line.close(status))));
    }

    private record Held(Token token, Set<Line> lines) {}
}
