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
import org.jboss.logging.Logger;

/**
 * Counts each address's wrong secrets. A right one always passes, since no rate of guessing finds one, and so nobody is
 * locked out by a neighbour.
 */
@Singleton
class Throttle {
    static final int MOST_FAILURES = 20;
    static final Duration WINDOW = Duration.ofMinutes(1);
    static final int MOST_ADDRESSES = 10_000;
    private static final Logger LOG = Logger.getLogger(Throttle.class);

    private final Map<Long, Failures> failures = CacheBuilder.newBuilder()
            .maximumSize(MOST_ADDRESSES)
            .<Long, Failures>build()
            .asMap();
    private final Clock clock;

    Throttle(Clock clock) {
        this.clock = clock;
    }

    /** Returns what a secret was found to be. One wrong secret too many is refused with 429. */
    <T> Optional<T> count(InetAddress from, Optional<T> found) {
        if (found.isPresent()) {
            return found;
        }
        Instant now = clock.instant();
        Failures counted = requireNonNull(failures.merge(
                network(from),
                new Failures(1, now.plus(WINDOW)),
                (earlier, fresh) ->
                        earlier.isCurrent(now) ? new Failures(earlier.count() + 1, earlier.until()) : fresh));
        if (counted.count() <= MOST_FAILURES) {
            return found;
        }
        if (counted.count() == MOST_FAILURES + 1) {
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

    private record Failures(long count, Instant until) {
        /** The second test is for a clock that was set back. */
        boolean isCurrent(Instant now) {
            return now.isBefore(until) && until.isBefore(now.plus(WINDOW.multipliedBy(2)));
        }
    }
}
