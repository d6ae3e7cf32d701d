package io.reprise.server.policy.resolve;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.model.BrakeMode;
import io.reprise.server.policy.model.BuiltInTemplates;
import io.reprise.server.policy.model.Settings;
import io.reprise.snapshot.Rule;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolverTest {
    private final Fleet fleet = new Fleet();

    @ParameterizedTest
    @CsvSource({
        "edge,api,1,GATEWAY",
        "api,other,2,SERVICE",
        "api,edge,2,SERVICE",
        "api,db,0,DATABASE",
        "edge,db,0,DATABASE",
        "edge,jobs,3,BACKGROUND",
        "jobs,api,2,SERVICE"
    })
    void theLayersOfBothEndsDecideTheDefault(String caller, String target, int retries, Layer layer) {
        fleet.apply("services: {edge: {layer: gateway}, db: {layer: database}, jobs: {layer: background}}");

        assertThat(fleet.explain(caller, target))
                .extracting(Explanation::retries, Explanation::attempts, Explanation::layer)
                .containsExactly(retries, retries + 1, layer);
    }

    @Test
    void laterLevelsWinFieldByFieldAndEachValueNamesItsSource() {
        fleet.apply("""
                layers: {service: {defaults: {totalTimeout: 9s, attemptTimeout: 9s, mode: observe}}}
                templates: {t: {retries: 1, retryWindow: 7s, backoff: {base: 7ms}}}
                services:
                  b: {asTarget: {attemptTimeout: 2s, mode: observe}}
                  a:
                    defaults: {mode: enforce, retryWindow: 3s}
                    calls:
                      b: {template: t, backoff: {base: 4ms}, operations: {op: {retries: 0}}}
                """);

        assertThat(fleet.explain("a", "b", "op").values())
                .extracting(ResolvedValue::field, ResolvedValue::value, ResolvedValue::source)
                .contains(
                        tuple("backoff.max", "2s", "built-in"),
                        tuple("totalTimeout", "9s", "layer service"),
                        tuple("attemptTimeout", "2s", "asTarget of b"),
                        tuple("mode", "enforce", "defaults of a"),
                        tuple("retryWindow", "7s", "template t, from route to b"),
                        tuple("backoff.base", "4ms", "route to b"),
                        tuple("retries", "0", "operation op"));
    }

    @Test
    void aStoredLayerWinsOverADeclaredOne() {
        fleet.declare("a", Layer.GATEWAY).announce("a", "db", Layer.DATABASE);
        assertThat(fleet.explain("a", "b").retries()).isEqualTo(1);
        assertThat(fleet.explain("a", "db").retries()).isZero();

        fleet.apply("services: {a: {layer: service}, db: {layer: service}}");
        assertThat(fleet.explain("a", "db").retries()).isEqualTo(2);
    }

    @Test
    void anInheritedValueAboveTheCeilingIsLoweredWithANote() {
        fleet.apply(
                "services: {edge: {layer: gateway, calls: {a: {template: payment}}}, b: {asTarget: {maxRetries: 0}}}");

        assertThat(fleet.policy("edge", "a").retries()).isEqualTo(1);
        assertThat(fleet.explain("edge", "a").notes())
                .containsExactly(
                        "retries is lowered from 3 (template payment, from route to a) to 1 by the gateway layer's cap of 1");
        assertThat(fleet.explain("edge", "b").notes())
                .singleElement()
                .asString()
                .contains("asTarget.maxRetries of 0");
    }

    @Test
    void aWaiverLiftsATemplateUntilItExpiresEvenWithTheServerAway() {
        fleet.apply("""
                services: {a: {calls: {b: {template: payment}}}}
                waivers: {w: {caller: a, target: b, retries: 9, reason: sale, expires: 2030-02-01}}
                """);
        Rule rule = fleet.snapshot("a").routes().get("b").rule();
        assertThat(rule.at(fleet.now).retries()).isEqualTo(3);

        fleet.now = Instant.parse("2030-02-01T00:00:00Z");
        assertThat(rule.at(fleet.now).retries()).isEqualTo(2);
        assertThat(fleet.explain("a", "b").notes()).contains("Waiver w expired at 2030-02-01T00:00:00Z");
    }

    @Test
    void baseAndMaxGiveWayToWhicheverWasWrittenLater() {
        fleet.apply(
                "services: {a: {calls: {slow: {backoff: {base: 5s}}, quick: {template: rpc, backoff: {max: 10ms}}}}}");

        assertThat(fleet.policy("a", "slow").backoff())
                .extracting(Backoff::base, Backoff::max)
                .containsOnly(ofSeconds(5));
        assertThat(fleet.policy("a", "quick").backoff())
                .extracting(Backoff::base, Backoff::max)
                .containsOnly(ofMillis(10));
        assertThat(fleet.explain("a", "slow").notes())
                .contains("backoff.max is lifted from 2s to the backoff.base of 5s");
    }

    @Test
    void aScheduleMeansThoseWaitsUntilALaterBaseReplacesIt() {
        fleet.apply("""
                services:
                  a:
                    defaults: {template: read, backoff: {schedule: [1s, 3s]}, retries: 2, retryWindow: 1m}
                    calls:
                      jittered: {backoff: {jitter: equal}}
                      plain: {backoff: {base: 20ms}}
                """);
        Backoff scheduled = fleet.policy("a", "other").backoff();

        assertThat(scheduled.waitNanos(1, 0, new Random(1)))
                .isEqualTo(ofSeconds(1).toNanos());
        assertThat(scheduled.waitNanos(2, 0, new Random(1)))
                .isEqualTo(ofSeconds(3).toNanos());
        assertThat(fleet.policy("a", "jittered").backoff().jitter()).isEqualTo(Jitter.EQUAL);
        assertThat(fleet.policy("a", "plain").backoff().schedule()).isEmpty();
    }

    @Test
    void aBuiltInTemplateMeansTheSameOverAnother() {
        fleet.apply("services: {a: {defaults: {template: read}, calls: {b: {template: write}}}}");

        assertThat(fleet.policy("a", "b").backoff()).isEqualTo(Backoff.exponential(ofMillis(200), ofSeconds(2)));
    }

    @Test
    void theWaitsOfEveryBuiltInTemplateFitItsWindow() {
        for (String name : BuiltInTemplates.ALL.keySet()) {
            fleet.apply("services: {jobs: {layer: background}, a: {calls: {jobs: {template: %s}}}}".formatted(name));
            assertThat(fleet.explain("a", "jobs").notes()).as(name).isEmpty();
        }
    }

    @Test
    void waitsThatDoNotFitAreNoted() {
        fleet.apply("services: {a: {calls: {b: {backoff: {schedule: [5s, 30s]}}, c: {totalTimeout: 250ms}}}}");

        assertThat(fleet.explain("a", "b").notes())
                .containsExactly("Retry 2 can never start: the waits before it do not fit the retryWindow of 10s");
        assertThat(fleet.explain("a", "c").notes())
                .singleElement()
                .asString()
                .contains("Retry 2 may not start", "totalTimeout of 250ms");
    }

    @Test
    void aLaterLevelCanSwitchOffATimeoutOrABreaker() {
        fleet.apply("""
                services:
                  a:
                    defaults: {attemptTimeout: 1s, breaker: {minCalls: 5}}
                    calls: {b: {attemptTimeout: none, breaker: off}}
                """);

        assertThat(fleet.policy("a", "other").breaker().minCalls()).isEqualTo(5);
        assertThat(fleet.policy("a", "b"))
                .extracting(Policy::attemptTimeout, Policy::breaker)
                .containsOnlyNulls();
    }

    @Test
    void anOperationKeepsItsRoutesBudgetWhateverItsTemplate() {
        fleet.apply("""
                templates: {t: {budget: {tokens: 99}}}
                services: {a: {calls: {b: {budget: {tokens: 5}, operations: {op: {template: t}}}}}}
                """);

        assertThat(fleet.explain("a", "b", "op").policy().budget().tokens()).isEqualTo(5);
    }

    @Test
    void namesThatNobodyWroteAreNoted() {
        assertThat(fleet.explain("a", "b", "op").notes()).hasSize(3);
    }

    @Test
    void anExternalTargetIsOnlyRestrictedByTheBrakeUnlessItSaysOtherwise() {
        fleet.apply("services: {a: {external: true}, b: {external: true, asTarget: {brake: off}}}");

        assertThat(Stream.of("a", "b", "c").map(fleet.catalog::brakeOf))
                .containsExactly(BrakeMode.RESTRICT, BrakeMode.OFF, BrakeMode.AUTO);
    }

    @Test
    void settingsThatAreEachValidAlwaysResolveTogether() {
        List<String> choices = List.of(
                "retries: 0",
                "backoff: {base: 7d}",
                "backoff: {base: 0}",
                "backoff: {max: 0}",
                "backoff: {max: 7d, multiplier: 100}",
                "backoff: {schedule: [7d, 0], jitter: proportional, spread: 1}",
                "backoff: {jitter: decorrelated}",
                "retryWindow: 1ms",
                "totalTimeout: 1ms",
                "attemptTimeout: 7d",
                "breaker: off",
                "breaker: {probes: 1000, minCalls: 1}");
        Random random = new Random(7);
        for (int i = 0; i < 300; i++) {
            fleet.apply("""
                    layers: {service: {cap: 100, defaults: {%s}}}
                    templates: {t: {%s}}
                    services:
                      b: {asTarget: {%s}}
                      a: {defaults: {retries: 100}, calls: {b: {template: t, %s, operations: {op: {%s}}}}}
                    """.formatted(
                    random.ints(5, 0, choices.size()).mapToObj(choices::get).toArray()));

            Policy enforced = fleet.snapshot("a").routes().get("b").ruleOf("op").at(fleet.now);
            assertThat(fleet.explain("a", "b", "op").policy()).isEqualTo(Settings.of(enforced));
        }
    }
}
