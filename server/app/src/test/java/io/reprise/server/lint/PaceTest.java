package io.reprise.server.lint;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class PaceTest {
    private final AtomicLong now = new AtomicLong(-5);
    private final Pace pace = new Pace(20, now::get);

    @Test
    void workIsDueAgainInProportionToWhatItTook() {
        assertThat(pace.isDue()).isTrue();
        pace.run(() -> now.addAndGet(10));

        now.addAndGet(189);
        assertThat(pace.isDue()).isFalse();
        now.incrementAndGet();
        assertThat(pace.isDue()).isTrue();
    }

    @Test
    void oneSlowTurnPutsItOffByTenMinutesAtMost() {
        pace.run(() -> now.addAndGet(MINUTES.toNanos(5)));

        now.addAndGet(MINUTES.toNanos(5));
        assertThat(pace.isDue()).isTrue();
    }
}
