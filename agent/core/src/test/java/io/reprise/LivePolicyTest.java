package io.reprise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.decision.Reason;
import io.reprise.policy.Backoff;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Pause;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import io.reprise.snapshot.Snapshot;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LivePolicyTest {
    private final Rig rig = new Rig();

    private static Route builtIn(Layer layer) {
        return new Route(layer, false, false, new Rule(Policy.builtIn(layer)), List.of());
    }

    @Test
    void nothingIsRetriedUntilThePolicyIsKnownAndChangesApplyLive() {
        Retrier inventory = rig.reprise.target("inventory");
        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(1);
        assertThat(rig.endings()).containsExactly(Reason.NO_POLICY_YET);

        rig.route("inventory");
        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(3);
        rig.route("inventory", policy -> policy.retries(1));
        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(2);
    }

    @Test
    void aFallbackServesOnlyTargetsThatHaveNoEntry() {
        Map<Layer, Route> fallbacks =
                Map.of(Layer.SERVICE, builtIn(Layer.SERVICE), Layer.DATABASE, builtIn(Layer.DATABASE));
        rig.engine.apply(new Snapshot(
                "orders", Layer.SERVICE, false, Map.of(), fallbacks, Set.of("ledger"), Map.of(), List.of()));

        assertThat(rig.attemptsOfFailingCall(rig.reprise.target("maps"))).isEqualTo(3);
        assertThat(rig.attemptsOfFailingCall(rig.reprise.target("cache").layer(Layer.DATABASE)))
                .isEqualTo(1);
        assertThat(rig.attemptsOfFailingCall(rig.reprise.target("ledger"))).isEqualTo(1);
        assertThat(rig.lastEnding()).isEqualTo(Reason.NO_POLICY_YET);
    }

    @Test
    void aDeclaredDatabaseIsNotRetriedUnderARouteResolvedWithoutKnowingIt() {
        Retrier db = rig.route("db").layer(Layer.DATABASE);
        assertThat(rig.attemptsOfFailingCall(db)).isEqualTo(1);

        rig.route(
                "db",
                new Route(Layer.SERVICE, true, false, builtIn(Layer.SERVICE).rule(), List.of()));
        assertThat(rig.attemptsOfFailingCall(db)).as("a stored layer wins").isEqualTo(3);
    }

    @Test
    void aWaiverExpiresWithTheServerAway() {
        Rule waived = new Rule(
                Policy.builtIn(Layer.SERVICE),
                List.of(new Rule.Waived(4, rig.time.now().plusSeconds(60))),
                false);
        Retrier payments = rig.route("payments", new Route(Layer.SERVICE, false, false, waived, List.of()));

        assertThat(rig.attemptsOfFailingCall(payments)).isEqualTo(5);
        rig.time.advance(Duration.ofSeconds(60));
        assertThat(rig.attemptsOfFailingCall(payments)).isEqualTo(3);
    }

    @Test
    void aPauseStopsItsTargetsRetriesUntilItExpires() {
        Retrier inventory = rig.route("inventory");
        Retrier payments = rig.route("payments");
        rig.push(new Pause("inventory", false, rig.time.now().plusSeconds(60)));

        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(1);
        assertThat(rig.lastEnding()).isEqualTo(Reason.PAUSED);
        assertThat(rig.attemptsOfFailingCall(payments)).isEqualTo(3);
        rig.time.advance(Duration.ofSeconds(65));
        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(3);
    }

    @Test
    void resumingIsStaggered() {
        List<Retrier> targets = IntStream.range(0, 100)
                .mapToObj(i -> rig.route("t" + i, policy -> policy.retries(1).backoff(Backoff.fixed(Duration.ZERO))))
                .toList();
        rig.push(new Pause(null, false, rig.time.now().plusSeconds(600)));
        rig.push();
        List<Long> retrying = new ArrayList<>();

        for (int step = 0; step < 3; step++) {
            retrying.add(targets.stream()
                    .filter(target -> rig.attemptsOfFailingCall(target) > 1)
                    .count());
            rig.time.advance(Duration.ofMillis(2500));
        }

        assertThat(retrying.get(0)).isZero();
        assertThat(retrying.get(1)).isBetween(30L, 70L);
        assertThat(retrying.get(2)).isEqualTo(100);
    }

    @Test
    void aDefaultModeHoldsUntilAPolicyWritesItsOwn() {
        rig.engine.setDefaultMode(Mode.OBSERVE);
        Retrier inventory = rig.route("inventory");
        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(1);

        Rule written = new Rule(Policy.builtIn(Layer.SERVICE), List.of(), true);
        rig.route("inventory", new Route(Layer.SERVICE, false, false, written, List.of()));
        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(3);
    }

    @Test
    void anotherServicesSnapshotIsRejectedAndChangesNothing() {
        Retrier inventory = rig.route("inventory");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.engine.apply(new Snapshot(
                        "billing", Layer.SERVICE, false, Map.of(), Map.of(), Set.of(), Map.of(), List.of())))
                .withMessageContaining("billing");
        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(3);
    }

    @Test
    void namesBuiltFromIdsDoNotUseUpMemory() {
        Retrier inventory = rig.route("inventory");
        for (int i = 0; i < 5000; i++) {
            inventory.operation("sku-" + i).call(() -> "ok");
            rig.reprise.target("host-" + i).call(() -> "ok");
        }

        List<Sample> samples = rig.engine.drain();
        assertThat(samples).hasSizeLessThan(2100);
        assertThat(samples).map(Sample::target).contains(Sample.OVERFLOW);
        assertThat(samples).map(Sample::operation).contains(Sample.OVERFLOW);
        assertThat(samples.stream()
                        .mapToLong(sample -> sample.counts().get(Counter.CALLS))
                        .sum())
                .isEqualTo(10_000);
    }

    @Test
    void withNoServerTheBuiltInValuesAndCodeApply() throws Exception {
        Reprise reprise = Reprise.builder()
                .service("edge")
                .server((String) null)
                .layer(Layer.GATEWAY)
                .policy("search", "suggest", policy -> policy.retries(0))
                .time(rig.time, new SplittableRandom(1))
                .build();

        assertThat(reprise.awaitPolicies(Duration.ZERO)).isTrue();
        assertThat(rig.attemptsOfFailingCall(
                        reprise.target("db").layer(Layer.DATABASE).operation(Operation.TRANSACTIONS)))
                .isEqualTo(2);
        assertThat(rig.attemptsOfFailingCall(reprise.target("search"))).isEqualTo(2);
        assertThat(rig.attemptsOfFailingCall(reprise.target("search").operation("suggest")))
                .isEqualTo(1);
        assertThat(rig.attemptsOfFailingCall(reprise.target("db").layer(Layer.DATABASE)))
                .isEqualTo(1);
    }

    @Test
    void mistakesInSetUpAreNamed() {
        assertThatThrownBy(() -> Reprise.builder()
                        .service("a")
                        .server("localhost:8080")
                        .token("t")
                        .build())
                .hasMessageContaining("http://host:8080");
        assertThatThrownBy(() -> Reprise.builder()
                        .service("a")
                        .server("http://localhost:1")
                        .token(null)
                        .build())
                .hasMessageContaining("REPRISE_TOKEN");
        assertThatThrownBy(() -> Reprise.builder().policy("a", policy -> policy.retries(-1)))
                .hasMessageContaining("retries");
        assertThatThrownBy(() -> rig.reprise.target("")).hasMessageContaining("target name");
    }
}
