package io.reprise.server.alert;

import static io.reprise.server.alert.AlertState.DISABLED;
import static io.reprise.server.alert.AlertState.FIRING;
import static io.reprise.server.alert.AlertState.NO_DATA;
import static io.reprise.server.alert.AlertState.RESOLVED;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.decision.Reason;
import io.reprise.server.history.MemoryHistory;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
    private static final String PAGED = "oncall firing stock";
    private static final String RECOVERED = "oncall resolved stock";

    private final World world = new World();
    private final World.Route stock = world.route("orders", "stock");

    @ParameterizedTest(name = "{0} calls a second, {1} failing, {2} retries")
    @CsvSource({"50, 0.5, 2, 4.5, 9", "50, 0.5, 0, 5.5, 9", "50, 1, 2, 4, 9", "10, 1, 2, 5.5, 14", "1, 1, 2, 30, 120"})
    void aStepPagesOnceAndResolvesOnceInTime(double rate, double failing, int retries, double fires, int resolves) {
        for (int seed = 0; seed < 20; seed++) {
            World one = new World(seed);
            World.Route route = one.route("orders", "stock").rate(rate).retries(retries);
            one.run(200 + seed / 4.0);
            route.failing(failing);
            assertThat(one.run(fires)).containsExactly(PAGED);
            assertThat(one.run(60)).isEmpty();
            route.failing(0);
            assertThat(one.run(resolves)).containsExactly(RECOVERED);
            route.failing(0.05);
            assertThat(one.run(60)).isEmpty();
        }
    }

    @Test
    void aBurstThatIsOverWakesNobody() {
        for (int burst = 0; burst < 20; burst++) {
            stock.failing(1);
            world.run(0.75);
            stock.failing(0);
            world.run(10.5);
        }

        assertThat(world.alerts).isEmpty();
    }

    @Test
    void aRatioJustUnderTheThresholdDoesNotResolveIt() {
        stock.retries(1).failing(1);
        world.run(10);
        stock.failing(0.22);
        world.run(600);

        assertThat(world.statesOf("retry-spike")).containsExactly(FIRING);
    }

    @Test
    void aRouteThatGoesSilentIsNeverCalledRecovered() {
        stock.failing(1);
        world.run(10);

        stock.rate(0);
        assertThat(world.run(60)).isEmpty();
        assertThat(world.onlyIncident().state()).isEqualTo(NO_DATA);
        stock.rate(50);
        assertThat(world.run(10)).isEmpty();
        assertThat(world.onlyIncident().state()).isEqualTo(FIRING);
        stock.rate(0);
        assertThat(world.run(3700)).containsExactly("oncall expired stock");
    }

    @Test
    void aPendingPeriodPassesOverShorterSpikes() {
        world.apply("alerts: {retry-spike: {receivers: [oncall], pendingFor: 20s}, failure-rate: {enabled: false}}");

        stock.failing(1);
        assertThat(world.run(10)).isEmpty();
        stock.failing(0);
        assertThat(world.run(10)).isEmpty();
        stock.failing(1);
        assertThat(world.run(19)).isEmpty();
        assertThat(world.run(4)).containsExactly(PAGED);
    }

    /** Teaches the route that one call in seven wants a retry, which lifts its limit to about 0.43. */
    private void learnAFlakyBaseline() {
        stock.retries(1).rate(200).failing(1 / 7.0);
        assertThat(world.run(600)).isEmpty();
    }

    @Test
    void aFlakyRouteIsHeldAgainstItsOwnBaseline() {
        learnAFlakyBaseline();

        stock.failing(0.3);
        assertThat(world.run(30)).isEmpty();
        stock.failing(0.6);
        assertThat(world.run(10)).containsExactly(PAGED);
        assertThat(world.alerts.get(1L).evidence()).contains("baseline 0.1");
    }

    @Test
    void theBaselineLearnsNothingFromAnIncident() {
        learnAFlakyBaseline();
        stock.rate(30).failing(0.7);
        assertThat(world.run(7200)).containsExactly(PAGED);
        stock.rate(200).failing(1 / 7.0);
        assertThat(world.run(180)).containsExactly(RECOVERED);

        stock.failing(0.55);
        assertThat(world.run(10)).containsExactly(PAGED);
    }

    @Test
    void anOpenAlertKeepsItsBaselineOverARestart() {
        learnAFlakyBaseline();
        stock.failing(1);
        world.run(60);

        world.restart();
        assertThat(world.run(30)).isEmpty();
        stock.failing(1 / 7.0);
        assertThat(world.run(15)).containsExactly(RECOVERED);
    }

    @Test
    void aRestartLearnsTheBaselineFromHistoryLessItsIncidents() {
        Instant start = world.now;
        stock.retries(1).rate(5).failing(1);
        world.run(3600);
        stock.failing(0);
        world.run(3600);
        MemoryHistory history = new MemoryHistory().heard("orders", start, world.now);
        for (int minute = 0; minute < 120; minute++) {
            Counts counts = new Counts().add(Counter.CALLS, 700).add(Counter.RETRIES, minute < 60 ? 700 : 100);
            history.add(new RouteId("orders", "stock"), "", start.plusSeconds(60L * minute), counts);
        }
        world.apply("alerts: {frequent-cause: {enabled: false}, service-silent: {enabled: false}}");

        world.restart();
        world.alerting.seed(history, List.copyOf(world.alerts.values()), world.now);

        stock.rate(200).failing(0.3);
        assertThat(world.run(30)).isEmpty();
        stock.failing(0.55);
        assertThat(world.run(10)).containsExactly(PAGED);
    }

    @ParameterizedTest
    @CsvSource({"500, 1", "401, 1", "java.sql.SQLException, 1", "404, 0", "NOT_FOUND, 0"})
    void aRouteWithoutRetriesPagesForFailuresButNotForClientErrors(String cause, int pages) {
        stock.ending(Reason.NOT_RETRYABLE, cause).failing(0.9);

        assertThat(world.run(60)).hasSize(pages);
        assertThat(world.statesOf("retry-spike")).isEmpty();
        assertThat(world.statesOf("failure-rate")).hasSize(pages);
        assertThat(world.statesOf("frequent-cause")).hasSize(pages);
    }

    @ParameterizedTest
    @ValueSource(strings = {"failure-rate: {receivers: []}", "retry-spike: {enabled: false, receivers: [oncall]}"})
    void failureRateCanBeStoppedFromBorrowingReceivers(String rule) {
        world.apply("alerts: {" + rule + "}");
        stock.retries(0).failing(1);

        assertThat(world.run(10)).isEmpty();
        assertThat(world.statesOf("failure-rate")).containsExactly(FIRING);
    }

    @Test
    void anOwnRuleWatchesOnlyItsScopeAndCauses() {
        world.apply("""
                alerts:
                  throttled:
                    kind: frequent-cause
                    receivers: tickets
                    causes: [4xx]
                    threshold: 3%
                    pendingFor: 0s
                    targets: [st*]
                    except: ["cart > stock"]
                """);
        stock.ending(Reason.NOT_RETRYABLE, "429").failing(0.08);
        world.route("cart", "stock").ending(Reason.NOT_RETRYABLE, "429").failing(0.08);
        world.route("orders", "mail").ending(Reason.NOT_RETRYABLE, "429").failing(0.08);
        world.route("orders", "storage").failing(0.08);

        assertThat(world.run(120)).containsExactly("tickets firing stock");
        assertThat(world.alerts.values())
                .extracting(Alert::summary)
                .containsExactly("Attempts from orders to stock often fail with 429");
    }

    @Test
    void severalRareCausesAreNotOneFrequentCause() {
        for (int second = 0; second < 90; second++) {
            stock.unreported.addCause("reset", 5).addCause("timeout", 5).addCause("502", 5);
            world.run(1);
        }

        assertThat(world.alerts).isEmpty();
    }

    @Test
    void switchingARuleOffOrNarrowingItClosesItsAlertsWithoutARecovery() {
        stock.ending(Reason.BRAKE, "503").failing(1);
        world.run(10);

        world.apply("alerts: {retry-spike: {enabled: false}, failure-rate: {except: stock}}");

        assertThat(world.run(1)).containsExactly("oncall disabled stock");
        assertThat(world.alerts.values()).extracting(Alert::state).containsExactly(DISABLED, DISABLED);
    }

    @Test
    void anOpenBreakerAndTheBrakeJoinTheirOutage() {
        stock.ending(Reason.BREAKER, "503").failing(1);
        world.braked.put("stock", "Retries only add load.");

        assertThat(world.run(20)).containsExactly(PAGED);
        assertThat(world.onlyIncident().rules())
                .containsExactly("retry-spike", "failure-rate", "brake-on", "breaker-open");
        world.heal();
        world.braked.clear();
        assertThat(world.run(10)).containsExactly(RECOVERED);
    }

    @Test
    void oneDeadLetterIsShownUntilAMinutePassesWithoutAnother() {
        stock.unreported.add(Counter.DEAD_LETTERS, 1);

        assertThat(world.run(55)).isEmpty();
        assertThat(world.statesOf("dead-letters")).containsExactly(FIRING);
        world.run(15);
        assertThat(world.statesOf("dead-letters")).containsExactly(RESOLVED);
    }

    @Test
    void aServiceIsSilentOnlyAfterMinutesAndThenPagesNobody() {
        FleetState.Agents one = new FleetState.Agents(1, 0, null);
        world.agents.put("batch", one);
        world.run(5);
        world.agents.clear();
        world.run(240);
        world.agents.put("batch", one);
        world.run(5);
        assertThat(world.alerts).isEmpty();

        world.agents.clear();
        assertThat(world.run(310)).isEmpty();
        world.restart();
        world.run(60);
        assertThat(world.statesOf("service-silent")).containsExactly(FIRING);
        world.agents.put("batch", one);
        world.run(10);
        assertThat(world.statesOf("service-silent")).containsExactly(RESOLVED);
    }

    @Test
    void aServiceThatARuleNamesIsSilentEvenIfNeverSeen() {
        world.apply("alerts: {up: {kind: service-silent, services: [pay], pendingFor: 30s, receivers: [oncall]}}");

        assertThat(world.run(35)).containsExactly("oncall firing pay");
    }

    @Test
    void aRevisionThatManyServicesRejectIsOneIncident() {
        world.apply("alerts: {agents-behind: {receivers: [tickets]}}");
        world.agents.put("cart", new FleetState.Agents(3, 1, "unknown jitter"));
        world.run(5);
        world.agents.put("orders", new FleetState.Agents(2, 2, null));

        assertThat(world.run(70)).containsExactly("tickets firing cart");
        assertThat(world.onlyIncident().affected()).containsExactly("orders");
        assertThat(world.alerts.get(1L).evidence()).isEqualTo("Behind: 1 of 3. One rejected them: unknown jitter");
    }

    @Test
    void extendingAWaiverResolvesItsAlertAndLettingItRunOutDoesNot() {
        stock.rate(0);
        world.apply("alerts: {waiver-expiring: {receivers: [tickets], notice: 10m}}");
        waive(Duration.ofMinutes(11));
        assertThat(world.run(50)).isEmpty();
        assertThat(world.run(20)).containsExactly("tickets firing stock");

        waive(Duration.ofMinutes(11));
        assertThat(world.run(5)).containsExactly("tickets resolved stock");
        assertThat(world.run(4400)).containsExactly("tickets firing stock", "tickets expired stock");
    }

    private void waive(Duration time) {
        world.apply("waivers: {sale: {caller: orders, target: stock, retries: 3, reason: sale, expires: '%s'}}"
                .formatted(world.now.plus(time)));
    }
}
