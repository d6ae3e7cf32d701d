package io.reprise.server.spike;

import static io.reprise.server.spike.AlertState.DISABLED;
import static io.reprise.server.spike.AlertState.EXPIRED;
import static io.reprise.server.spike.AlertState.FIRING;
import static io.reprise.server.spike.AlertState.NO_DATA;
import static io.reprise.server.spike.AlertState.RESOLVED;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.decision.Reason;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.traffic.Report;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpikeWatchTest {
    @ParameterizedTest(name = "{0} calls a second, {1} failing, {2} retries")
    @CsvSource({
        "50, 0.5, 2, 3, 10",
        "50, 0.5, 1, 4, 10",
        "50, 0.5, 0, 4, 10",
        "10, 1, 2, 3, 10",
        "10, 1, 0, 5, 10",
        "1, 1, 2, 30, 45"
    })
    void aStepFiresOnceAndResolvesOnceInTime(double rate, double failing, int retries, int fires, int resolves) {
        for (int seed = 0; seed < 25; seed++) {
            Route route = new Route(seed, rate, retries);
            route.run(200 + seed / 25.0, 0);
            assertThat(route.run(fires, failing)).containsExactly(FIRING);
            assertThat(route.run(60, failing)).isEmpty();
            assertThat(route.run(resolves, 0)).containsExactly(RESOLVED);
            assertThat(route.run(60, 0.05)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 1, 5, 10, 30, 100})
    void steadyFailuresOfOneInTwentyNeverFire(double rate) {
        assertThat(new Route(1, rate, 2).run(6 * 3600, 0.05)).isEmpty();
    }

    @Test
    void aRateJustUnderTheThresholdDoesNotResolveIt() {
        Route route = new Route(1, 100, 1);
        route.run(10, 1);

        assertThat(route.run(600, 0.22)).isEmpty();
    }

    @Test
    void aRouteThatGoesSilentIsNeverCalledResolved() {
        Route route = new Route(1, 50, 2);
        route.run(10, 1);

        route.rate = 0;
        assertThat(route.run(60, 0)).containsExactly(NO_DATA);
        route.rate = 50;
        assertThat(route.run(10, 1)).containsExactly(FIRING);
        route.rate = 0;
        assertThat(route.run(3700, 0)).containsExactly(NO_DATA, EXPIRED);
    }

    @Test
    void anAlertOpenBeforeARestartCarriesOnWithoutFiringAgain() {
        Route route = new Route(1, 50, 2);
        route.watch = new SpikeWatch(route.traffic, () -> route.now, Map.of(Route.ID, FIRING));

        assertThat(route.run(30, 0.5)).isEmpty();
        assertThat(route.run(10, 0)).containsExactly(RESOLVED);
    }

    @Test
    void aPendingPeriodPassesOverShortSpikes() {
        Route route = new Route(1, 50, 2);
        route.rule = new AlertRule(null, null, null, null, null, Duration.ofSeconds(20), null);

        assertThat(route.run(10, 1)).isEmpty();
        assertThat(route.run(10, 0)).isEmpty();
        assertThat(route.run(19, 1)).isEmpty();
        assertThat(route.run(4, 1)).containsExactly(FIRING);
    }

    @Test
    void switchingTheRuleOffClosesItsAlerts() {
        Route route = new Route(1, 50, 2);
        route.run(10, 1);
        route.rule = new AlertRule(false, null, null, null, null, null, null);

        assertThat(route.run(60, 1)).containsExactly(DISABLED);
    }

    /** One agent's calls, arriving at random and reported each second. With 0 retries the brake refuses them all. */
    private static final class Route {
        static final RouteId ID = new RouteId("orders", "stock");
        static final int TICK_MILLIS = 250;

        final Random random;
        final int retries;
        Instant now = Instant.parse("2030-01-01T00:00:00Z");
        final Traffic traffic = new Traffic(() -> now);
        SpikeWatch watch = new SpikeWatch(traffic, () -> now, Map.of());
        AlertRule rule = AlertRule.EMPTY;
        double rate;
        Counts unreported = new Counts();
        long ticks;

        Route(int seed, double rate, int retries) {
            this.random = new Random(seed);
            this.rate = rate;
            this.retries = retries;
            now = now.plusMillis(random.nextInt(1000));
        }

        List<AlertState> run(double seconds, double failing) {
            List<AlertState> states = new ArrayList<>();
            for (int tick = 0; tick < seconds * 1000 / TICK_MILLIS; tick++) {
                now = now.plusMillis(TICK_MILLIS);
                for (double at = gap(); at < TICK_MILLIS; at += gap()) {
                    call(failing);
                }
                if (++ticks % 4 == 0) {
                    traffic.record(new Report(
                            ID.caller(),
                            "a",
                            ticks,
                            now,
                            Duration.ZERO,
                            List.of(new Sample(ID.target(), "", unreported))));
                    unreported = new Counts();
                    traffic.age();
                }
                watch.evaluate(rule.inForce()).forEach(change -> states.add(change.state()));
            }
            return states;
        }

        private double gap() {
            return random.nextExponential() * 1000 / rate;
        }

        private void call(double failing) {
            unreported.add(Counter.CALLS, 1);
            for (int made = 0; random.nextDouble() < failing; made++) {
                if (made == retries) {
                    unreported.add(retries == 0 ? Reason.BRAKE : Reason.RETRIES_USED_UP, 1);
                    return;
                }
                unreported.add(Counter.RETRIES, 1);
            }
        }
    }
}
