package io.reprise.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import io.reprise.server.TestClock;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private static final String SHORT = "letmein";

    private final TestClock clock = new TestClock();
    private final Throttle throttle = new Throttle(clock);

    private Optional<String> attempt(String address, String secret, String right) {
        return throttle.attempt(
                InetAddresses.forString(address),
                secret,
                () -> Optional.of(secret).filter(right::equals));
    }

    @Test
    void aShortSecretCannotBeFoundByGuessingOn() {
        for (int i = 0; i < Throttle.MOST_FAILURES; i++) {
            assertThat(attempt("2001:db8::" + i, "guess" + i, SHORT)).isEmpty();
        }

        assertThatThrownBy(() -> attempt("2001:db8::ffff", SHORT, SHORT)).hasMessageContaining("Too many");
        assertThat(attempt("2001:db8:0:1::1", SHORT, SHORT)).isPresent();
        clock.advance(Throttle.WINDOW);
        assertThat(attempt("2001:db8::1", SHORT, SHORT)).isPresent();
    }

    @Test
    void agentsWithARevokedTokenLockNoShortSecretOut() {
        String revoked = Secrets.generate();
        for (int i = 0; i < Throttle.MOST_FAILURES; i++) {
            attempt("192.0.2.1", revoked, SHORT);
        }

        assertThatThrownBy(() -> attempt("192.0.2.1", revoked, SHORT)).hasMessageContaining("Too many");
        assertThat(attempt("192.0.2.1", SHORT, SHORT)).isPresent();
    }

    @Test
    void memoryIsBounded() {
        for (int i = 0; i < 2 * Throttle.MOST_ADDRESSES; i++) {
            attempt("10.0." + i / 256 + "." + i % 256, "guess", SHORT);
        }

        assertThat(throttle.remembered()).isBetween(1, Throttle.MOST_ADDRESSES);
    }
}
