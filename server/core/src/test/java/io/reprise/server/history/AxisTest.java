package io.reprise.server.history;

import static io.reprise.server.history.Resolution.HOUR;
import static io.reprise.server.history.Resolution.MINUTE;
import static io.reprise.server.history.Resolution.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class AxisTest {
    private static final Instant NOW = at("31T12:10:33.400");

    @Test
    void theLongerThePeriodTheLongerTheStep() {
        assertThat(last(Duration.ofMinutes(5), null))
                .isEqualTo(new Axis(SECOND, at("31T12:05:33"), at("31T12:10:33"), 1));
        assertThat(last(Duration.ofMinutes(15), null))
                .isEqualTo(new Axis(SECOND, at("31T11:55:30"), at("31T12:10:30"), 5));
        assertThat(last(Duration.ofHours(1), null))
                .isEqualTo(new Axis(MINUTE, at("31T11:10:00"), at("31T12:11:00"), 60));
        assertThat(last(Duration.ofDays(30), null))
                .isEqualTo(new Axis(HOUR, at("01T12:00:00"), at("31T14:00:00"), 7_200));
    }

    @Test
    void aShortPeriodLongAgoGetsWhatIsStillKept() {
        assertThat(Axis.of(at("20T08:10:00"), at("20T08:15:00"), 1, NOW, Instant.EPOCH))
                .isEqualTo(new Axis(HOUR, at("20T08:00:00"), at("20T09:00:00"), 3_600));
    }

    @Test
    void aWantedStepIsKeptIfItCanBe() {
        assertThat(last(Duration.ofDays(2), 60).step()).isEqualTo(60);
        assertThat(last(Duration.ofDays(1), 90).step()).isEqualTo(120);
    }

    @Test
    void justAfterARestartMinutesShowWhatSecondsCannot() {
        Instant restart = NOW.minusSeconds(20);

        assertThat(Axis.of(NOW.minusSeconds(300), NOW, null, NOW, restart).resolution())
                .isEqualTo(MINUTE);
        assertThat(Axis.of(NOW.minusSeconds(300), NOW, 1, NOW, restart).resolution())
                .isEqualTo(SECOND);
    }

    private static Axis last(Duration period, Integer step) {
        return Axis.of(NOW.minus(period), NOW, step, NOW, Instant.EPOCH);
    }

    private static Instant at(String dayAndTime) {
        return Instant.parse("2030-01-" + dayAndTime + "Z");
    }
}
