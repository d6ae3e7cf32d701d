package io.reprise.server.access;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.net.InetAddresses;
import io.reprise.server.api.ApiException;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/**
 * Counts each address's wrong secrets. A long secret that is right always passes, since no rate of guessing finds one,
 * and so nobody is locked out by a neighbour. A short one could be found: once an address has guessed too many of
 * those, it is refused whether right or wrong.
 */
@Singleton
class Throttle {
    static final int MOST_FAILURES = 20;
    static final Duration WINDOW = Duration.ofMinutes(1);
    static final int MOST_ADDRESSES = 10_000;
    private static final Logger LOG = Logger.getLogger(Throttle.class);

    private final Map<Guesser, Failures> failures = CacheBuilder.newBuilder()
            .maximumSize(MOST_ADDRESSES)
            .<Guesser, Failures>build()
            .asMap();
    private final Clock clock;

    Throttle(Clock clock) {
        this.clock = clock;
    }

    /** Returns what {@code lookUp} finds for a secret, or refuses the request with 429. */
    <T> Optional<T> attempt(InetAddress from, String secret, Supplier<Optional<T>> lookUp) {
        Guesser guesser = new Guesser(network(from), Secrets.isGuessable(secret));
        Optional<T> found = lookUp.get();
        if (found.isPresent() && !guesser.guessable()) {
            return found;
        }
        // Counted after the look-up, so that guesses sent all at once cannot all slip under the limit.
        Instant now = clock.instant();
        int more = found.isEmpty() ? 1 : 0;
        Failures counted = requireNonNull(failures.merge(
                guesser,
                new Failures(more, now.plus(WINDOW)),
                (earlier, fresh) ->
                        earlier.isCurrent(now) ? new Failures(earlier.count() + more, earlier.until()) : fresh));
        if (counted.count() - more < MOST_FAILURES) {
            return found;
        }
        if (found.isEmpty() && counted.count() == MOST_FAILURES + 1) {
            LOG.warn("Too many wrong tokens from " + InetAddresses.toAddrString(from));
        }
        long seconds = Duration.between(now, counted.until()).toSeconds() + 1;
        throw ApiException.later(
                "throttled",
                "Too many wrong, expired or revoked tokens have come from this address. Check the token, and try again in "
                        + seconds + " s.",
                seconds);
    }

    int remembered() {
        return failures.size();
    }

    /** One IPv6 host has a whole /64 to send from. */
    private static long network(InetAddress address) {
        return ByteBuffer.wrap(Arrays.copyOf(address.getAddress(), Long.BYTES)).getLong();
    }

    private record Guesser(long network, boolean guessable) {}

    private record Failures(long count, Instant until) {
        /** The second test is for a clock that was set back. */
        boolean isCurrent(Instant now) {
            return now.isBefore(until) && until.isBefore(now.plus(WINDOW.multipliedBy(2)));
        }
    }
}
