package io.reprise.server.alert;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.history.MemoryHistory;
import io.reprise.server.policy.Fleet;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class BacktesterTest {
    private static final Instant NOW = Fleet.START.plus(Duration.ofDays(10));

    /** The last hour, with a spike of 20 s five minutes ago and one of two minutes half an hour ago. */
    private final MemoryHistory history = new MemoryHistory().heard("orders", ago(3600), NOW);

    BacktesterTest() {
        for (int ago = 3600; ago > 0; ago--) {
            boolean spiking = (ago <= 300 && ago > 280) || (ago <= 1800 && ago > 1680);
            Counts counts = new Counts().add(Counter.CALLS, 50).add(Counter.RETRIES, spiking ? 30 : 1);
            history.add(new RouteId("orders", "stock"), "", ago(ago), counts);
        }
    }

    private static Instant ago(long seconds) {
        return NOW.minusSeconds(seconds);
    }

    private Backtest run(String rule, long secondsBack) {
        Fleet fleet = new Fleet().apply("alerts: {draft: " + rule + "}");
        return Backtester.run("draft", fleet.catalog.alert("draft"), history, ago(secondsBack), NOW, NOW);
    }

    @Test
    void theLastMinutesAreReplayedSecondBySecond() {
        Backtest result = run("{kind: retry-spike}", 600);

        assertThat(result.stepSeconds()).isEqualTo(1);
        assertThat(result.caveats()).isEmpty();
        assertThat(result.firings()).singleElement().satisfies(firing -> {
            assertThat(firing.startedAt()).isBetween(ago(298), ago(296));
            assertThat(firing.endedAt()).isBetween(ago(280), ago(272));
            assertThat(firing.evidence()).contains("baseline 0.02");
        });
        assertThat(run("{kind: retry-spike, pendingFor: 30s}", 600).firings()).isEmpty();
        assertThat(run("{kind: retry-spike, threshold: 0.7}", 600).firings()).isEmpty();
    }

    @Test
    void olderHistoryHidesAShortSpikeAndSaysSo() {
        Backtest result = run("{kind: retry-spike}", 86_400);

        assertThat(result.stepSeconds()).isEqualTo(60);
        assertThat(result.firings()).extracting(Backtest.Firing::startedAt).containsExactly(ago(1800));
        assertThat(result.caveats()).singleElement().asString().contains("kept by the minute");
        assertThat(run("{kind: retry-spike}", 7 * 86_400).stepSeconds()).isEqualTo(3600);
    }

    @Test
    void nothingToTryIsNotShownAsNeverFiring() {
        assertThat(run("{kind: service-silent}", 600).possible()).isFalse();
        assertThat(run("{kind: retry-spike, targets: stok}", 600).caveats())
                .singleElement()
                .asString()
                .contains("nothing was tried");
    }
}
