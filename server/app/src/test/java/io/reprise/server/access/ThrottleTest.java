package io.reprise.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import io.reprise.server.TestClock;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private final TestClock clock = new TestClock();
    private final Throttle throttle = new Throttle(clock);

    private Optional<String> wrong(String address) {
        return throttle.count(InetAddresses.forString(address), Optional.empty());
    }

    @Test
    void aNetworksWrongSecretsAreRefusedForAMinuteAndItsRightOnesNever() {
        for (int i = 0; i < Throttle.MOST_FAILURES; i++) {
            assertThat(wrong("2001:db8::" + i)).isEmpty();
        }

        assertThatThrownBy(() -> wrong("2001:db8::ffff")).hasMessageContaining("Too many");
        assertThat(throttle.count(InetAddresses.forString("2001:db8::1"), Optional.of("right")))
                .isPresent();
        assertThat(wrong("2001:db8:0:1::1")).isEmpty();
        clock.advance(Throttle.WINDOW);
        assertThat(wrong("2001:db8::1")).isEmpty();
    }

    @Test
    void memoryIsBounded() {
        for (int i = 0; i < 2 * Throttle.MOST_ADDRESSES; i++) {
            wrong("10.0." + i / 256 + "." + i % 256);
        }

        assertThat(throttle.remembered()).isBetween(1, Throttle.MOST_ADDRESSES);
    }
}
