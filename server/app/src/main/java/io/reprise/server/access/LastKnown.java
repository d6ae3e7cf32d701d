package io.reprise.server.access;

import com.google.common.cache.CacheBuilder;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.Outages;
import io.reprise.server.api.ApiException;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The secrets that this node has found good, so that reading and agents' streams go on while the database is away. Each
 * second it forgets those that have ended, so one that was revoked before an outage does not work during it.
 */
@Singleton
class LastKnown {
    private static final int MOST = 20_000;

    private final Map<Key, Known> known =
            CacheBuilder.newBuilder().maximumSize(MOST).<Key, Known>build().asMap();
    private final Clock clock;

    LastKnown(Clock clock) {
        this.clock = clock;
    }

    enum Kind {
        TOKEN,
        SESSION
    }

    private record Key(Kind kind, String hash) {}

    /** @param until a session's end, which is in the past until it has been read */
    private record Known(Token token, Instant until) {}

    void start(@Observes StartupEvent start, Loops loops) {
        loops.every(Duration.ofSeconds(1), Loop.ACCESS, "Forgetting ended tokens", this::forgetEnded);
    }

    /** What {@code lookUp} finds. If the database is away, what it last found, but only to read or for an agent. */
    Optional<Token> find(Kind kind, String secret, boolean onlyReads, Supplier<Optional<Token>> lookUp) {
        Key key = new Key(kind, Secrets.hash(secret));
        try {
            Optional<Token> found = lookUp.get();
            if (found.isPresent()) {
                known.putIfAbsent(key, new Known(found.get(), kind == Kind.TOKEN ? Instant.MAX : Instant.MIN));
            } else {
                known.remove(key);
            }
            return found;
        } catch (RuntimeException e) {
            if (!Outages.isCause(e)) {
                throw e;
            }
            Known last = known.get(key);
            if (last != null
                    && last.until().isAfter(clock.instant())
                    && (onlyReads || last.token().role() == Role.AGENT)) {
                return Optional.of(last.token());
            }
            throw ApiException.databaseUnavailable();
        }
    }

    /** Those known are noted first, so a secret made meanwhile is not taken for one that is gone. */
    void forgetEnded() {
        Set<Key> keys = Set.copyOf(known.keySet());
        if (keys.isEmpty()) {
            return;
        }
        Map<Key, Instant> ends = QuarkusTransaction.requiringNew().call(LastKnown::readEnds);
        for (Key key : keys) {
            Instant end = ends.get(key);
            if (end == null) {
                known.remove(key);
            } else {
                known.computeIfPresent(key, (same, last) -> new Known(last.token(), end));
            }
        }
    }

    private static Map<Key, Instant> readEnds() {
        Map<Key, Instant> ends = new HashMap<>();
        TokenRow.getEntityManager()
                .createQuery("select hash from TokenRow", String.class)
                .getResultList()
                .forEach(hash -> ends.put(new Key(Kind.TOKEN, hash), Instant.MAX));
        PassRow.getEntityManager()
                .createQuery("select hash, expiresAt from PassRow", Object[].class)
                .getResultList()
                .forEach(row -> ends.put(new Key(Kind.SESSION, (String) row[0]), (Instant) row[1]));
        return ends;
    }
}
