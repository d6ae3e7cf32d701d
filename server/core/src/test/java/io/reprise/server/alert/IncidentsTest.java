package io.reprise.server.alert;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.decision.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncidentsTest {
    private final World world = new World();

    /** Edge, a, b and a database, which is never retried. */
    private static List<World.Route> chain(World in) {
        return List.of(
                in.route("edge", "a").ending(Reason.SPENT_BELOW, "503"),
                in.route("a", "b"),
                in.route("b", "db").retries(0).ending(Reason.RETRIES_USED_UP, "connect"));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 10, 50, 500})
    void aLeafOutageUnderThreeTiersIsOnePageThatNamesTheLeaf(double rate) {
        for (int seed = 0; seed < 10; seed++) {
            World one = new World(seed);
            List<World.Route> routes = chain(one);
            routes.forEach(route -> route.rate(rate));
            one.run(100 / rate + 5);

            routes.forEach(route -> route.failing(1));
            assertThat(one.run(100 / rate + 40)).containsExactly("oncall firing db");
            one.heal();
            assertThat(one.run(250 / rate + 10)).containsExactly("oncall resolved db");

            assertThat(one.onlyIncident().affected())
                    .containsExactlyInAnyOrder("b", "a", "edge")
                    .startsWith("b");
            assertThat(one.onlyIncident().causes()).extracting(Cause::name).containsExactly("connect");
        }
    }

    @Test
    void whicheverOrderNeighbouringTiersFailAndRecoverInThereIsOnePage() {
        for (List<Integer> order : List.of(List.of(0, 1, 2), List.of(1, 0, 2), List.of(1, 2, 0), List.of(2, 1, 0))) {
            World one = new World();
            List<World.Route> routes = new ArrayList<>(chain(one));
            List<String> sent = new ArrayList<>();
            for (int tier : order) {
                routes.get(tier).failing(1);
                sent.addAll(one.run(15));
            }
            Collections.shuffle(routes, new Random(order.hashCode()));
            for (World.Route route : routes) {
                assertThat(sent).hasSize(1);
                route.failing(0);
                sent.addAll(one.run(15));
            }

            assertThat(sent).containsExactly(sent.get(0), sent.get(0).replace("firing", "resolved"));
            assertThat(one.onlyIncident().failing()).isEqualTo("db");
        }
    }

    @Test
    void incidentsThatProveToBeOneAreJoinedAndEachPageIsResolved() {
        world.route("edge", "a").failing(1);
        world.route("cron", "b").failing(1);
        assertThat(world.run(10)).containsExactlyInAnyOrder("oncall firing a", "oncall firing b");

        world.route("a", "db").failing(1);
        world.route("b", "db").failing(1);
        assertThat(world.run(10)).isEmpty();
        assertThat(world.onlyIncident().failing()).isEqualTo("db");
        assertThat(world.alerts.values()).extracting(Alert::incident).containsOnly(1L);

        world.restart();
        world.heal();
        assertThat(world.run(20)).containsExactlyInAnyOrder("oncall resolved a", "oncall resolved b");
    }

    @Test
    void aCycleIsOneIncident() {
        new TreeMap<>(Map.of("a", "b", "b", "c", "c", "a", "edge", "b"))
                .forEach((caller, target) -> world.route(caller, target).failing(1));
        world.route("a", "a").failing(1);

        assertThat(world.run(60)).hasSize(1);
        world.heal();
        assertThat(world.run(20)).hasSize(1);
        assertThat(world.onlyIncident().failing()).isIn("a", "b", "c");
    }

    @Test
    void unrelatedOutagesStaySeparateEvenUnderOneCaller() {
        world.route("edge", "orders").failing(1);
        world.route("orders", "stock").failing(1);
        world.route("orders", "mail").failing(1);
        world.route("cron", "search").failing(1);

        assertThat(world.run(20))
                .containsExactlyInAnyOrder("oncall firing stock", "oncall firing mail", "oncall firing search");
        world.route("cron", "search").failing(0);
        assertThat(world.run(20)).containsExactly("oncall resolved search");
    }

    @Test
    void aChronicFaultDoesNotHideALaterOutageAboveIt() {
        world.route("orders", "mail").failing(0.5);
        world.route("edge", "orders");
        world.run(900);

        world.route("edge", "orders").failing(1);
        assertThat(world.run(5)).containsExactly("oncall firing orders");
    }

    @Test
    void aConsumerWhoseDatabaseIsDownIsPartOfThatOutage() {
        world.apply("services: {invoices: {layer: background}}");
        world.route("billing", "invoices").failing(1);
        world.route("billing", "db").retries(0).failing(1);

        assertThat(world.run(20)).containsExactly("oncall firing db");
    }

    @Test
    void aRestartSendsNothingAgain() {
        chain(world).forEach(route -> route.failing(1));
        world.run(10);

        world.restart();
        assertThat(world.run(60)).isEmpty();
        world.heal();
        assertThat(world.run(10)).containsExactly("oncall resolved db");
        assertThat(world.incidents).hasSize(1);
    }

    @Test
    void eachReceiverIsToldOnceAndALingeringRuleDoesNotDeafenTheOthers() {
        world.apply("alerts: {picky: {kind: retry-spike, threshold: 0.02, receivers: [tickets]}}");
        World.Route stock = world.route("orders", "stock").failing(1);
        assertThat(world.run(10)).containsExactlyInAnyOrder("oncall firing stock", "tickets firing stock");

        stock.failing(0.05);
        assertThat(world.run(90)).containsExactly("oncall released stock");
        stock.failing(1);
        assertThat(world.run(10)).containsExactly("oncall firing stock");
    }

    @Test
    void silencingTheFailingTargetSilencesTheTiersAboveUntilItEnds() {
        world.silences = List.of(new Mute(null, null, "db"));
        chain(world).forEach(route -> route.failing(1));
        world.route("cron", "search").failing(1);

        assertThat(world.run(60)).containsExactly("oncall firing search");
        assertThat(world.incidents.values())
                .filteredOn(last -> last.incident().silenced())
                .hasSize(1);
        world.silences = List.of();
        assertThat(world.run(1)).containsExactly("oncall firing db");
    }

    @Test
    void silencingOneCallerLeavesTheOthersAudible() {
        world.silences = List.of(new Mute(null, "cron", "stock"));
        world.route("cron", "stock").failing(1);
        assertThat(world.run(10)).isEmpty();

        world.route("orders", "stock").failing(1);
        assertThat(world.run(10)).containsExactly("oncall firing stock");
    }

    @Test
    void onlyThoseWhoWereToldHearOfTheEndWhateverIsSilenced() {
        world.route("orders", "stock").failing(1);
        world.run(10);
        world.silences = List.of(new Mute(null, null, null));
        world.route("cron", "search").failing(1);
        assertThat(world.run(10)).isEmpty();

        world.heal();
        assertThat(world.run(20)).containsExactly("oncall resolved stock");
    }

    @Test
    void onlyRecentChangesToItsOwnRoutesAreNamed() {
        world.apply("""
                templates: {quick: {retries: 1}, unused: {retries: 1}}
                services: {orders: {calls: {stock: {template: quick}}}}
                """);
        world.run(1900);
        for (String file : List.of(
                "templates: {quick: {retries: 2}}",
                "templates: {unused: {retries: 2}}",
                "services: {orders: {calls: {stock: {template: quick}, mail: {retries: 1}}}}",
                "services: {cart: {calls: {stock: {retries: 1}}}}",
                "services: {stock: {asTarget: {maxRetries: 1}}}")) {
            world.apply(file);
            world.run(1);
        }

        world.route("orders", "stock").failing(1);
        world.run(10);

        assertThat(world.onlyIncident().changes())
                .extracting(RecentChange::entry)
                .containsExactly("services.stock", "templates.quick");
    }
}
