package io.reprise.server.policy.lint;

import static io.reprise.server.policy.lint.FindingCode.NO_TIMEOUT;
import static io.reprise.server.policy.lint.FindingCode.OUTLASTS_CALLER;
import static io.reprise.server.policy.lint.FindingCode.RETRIES_LOWERED;
import static io.reprise.server.policy.lint.FindingCode.RETRIES_OUTLAST_CALLER;
import static io.reprise.server.policy.lint.FindingCode.WAIVED;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.model.BuiltInTemplates;
import io.reprise.server.traffic.RouteId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is found in the policies alone. */
class LinterTest {
    private final Fleet fleet = new Fleet();

    private Linter linter() {
        return new Linter(
                fleet.catalog, fleet, new Observed(Usage.NONE, fleet.catalog, fleet, Set.of(), any -> true), fleet.now);
    }

    private List<Finding> findings() {
        return linter().fleet(route -> true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retryOn: [transient, 404]                             | PERMANENT_ERROR       | retryOn             | lists 404
            retryOn: [java.lang.Exception, 409]                   | PERMANENT_ERROR       | retryOn             | lists java.lang.Exception.
            retries: 4                                            | MANY_RETRIES          | retries             | 5 attempts
            backoff: {base: 1ms}                                  | NO_BACKOFF            | backoff.base        | 3ms
            backoff: {schedule: [0]}                              | NO_BACKOFF            | backoff.schedule    | 0ms
            retries: 3, backoff: {multiplier: 1}                  | FLAT_BACKOFF          | backoff.multiplier  | 100ms
            backoff: {base: 8s, max: 1m, jitter: equal}           | RETRY_NEVER_STARTS    | backoff.base        | Retry 2 comes after at least 12s
            backoff: {jitter: none}                               | NO_JITTER             | backoff.jitter      | no jitter
            backoff: {jitter: proportional, spread: 0}            | NO_JITTER             | backoff.spread      | is 0
            backoff: {schedule: [1s]}                             | NO_JITTER             | backoff.schedule    | no jitter
            template: read, backoff: {immediateFirst: false}      | NO_JITTER             | backoff.immediateFirst | no jitter
            template: message                                     | LONG_WAITS            | template            | 43750ms
            totalTimeout: 500ms                                   | ATTEMPT_OUTLASTS_CALL | totalTimeout        | 1s and totalTimeout is 500ms
            retryWindow: 1s                                       | TIMEOUT_NEVER_RETRIED | retryWindow         | retryWindow is 1s
            attemptTimeout: none                                  | NO_TIMEOUT            | attemptTimeout      | Neither
            idempotency: safe                                     | SAFE_UNCONFIRMED      | idempotency         | Every call
            idempotency: safe, template: payment                  | SAFE_WRITE            | idempotency         | payment template
            operations: {createOrder: {idempotency: safe}}        | SAFE_WRITE            | operations.createOrder.idempotency | word 'create'
            operations: {o: {match: {method: POST}, idempotency: safe}} | SAFE_UNCONFIRMED | operations.o.idempotency | POST is sent again
            """)
    void aSettingIsBlamedWhereItIsWritten(String route, FindingCode code, String field, String evidence) {
        fleet.apply("layers: {service: {cap: 5, defaults: {attemptTimeout: 1s}}}\nservices: {a: {calls: {b: {" + route
                + "}}}}");

        assertThat(findings())
                .filteredOn(each -> each.code() == code)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.field()).isEqualTo("services.a.calls.b." + field);
                    assertThat(finding.evidence()).contains(evidence);
                    assertThat(finding.examples()).containsExactly(new RouteId("a", "b"));
                });
    }

    @Test
    void whatComesWithRepriseMakesOneNoteInAll() {
        fleet.apply("services: {edge: {layer: gateway}, db: {layer: database}, queue: {layer: background}}");
        for (String template : BuiltInTemplates.ALL.keySet()) {
            fleet.apply("services: {%s: {defaults: {template: %<s}, calls: {b: {}, db: {}, queue: {}}}}"
                    .formatted(template));
        }
        fleet.announce("edge", "read", null);

        assertThat(findings()).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo(NO_TIMEOUT);
            assertThat(finding.routes()).isEqualTo(7);
        });
    }

    @Test
    void theExampleHasNoWarnings() throws IOException {
        fleet.apply(Files.readString(Path.of("../../examples/policy.yaml")));

        assertThat(findings()).extracting(Finding::code).containsExactlyInAnyOrder(NO_TIMEOUT, WAIVED);
    }

    @Test
    void soundChoicesAreLeftAlone() {
        fleet.apply("""
                services:
                  stripe: {external: true}
                  ledger: {asTarget: {idempotency: keyed}}
                  a:
                    defaults: {attemptTimeout: 200ms}
                    calls:
                      stripe: {idempotency: keyed}
                      ledger: {idempotency: keyed, retryOn: [transient, 500, 404], neverRetryOn: [4xx]}
                      quiet: {retries: 0, retryOn: [400], backoff: {base: 0}, idempotency: safe}
                      cache: {template: read, retries: 2}
                      index: {operations: {o: {match: {method: POST, path: /_search}, idempotency: safe}}}
                """);

        assertThat(findings()).isEmpty();
    }

    @Test
    void oneCauseIsOneFindingHoweverManyRoutesItReaches() {
        fleet.apply("templates: {t: {attemptTimeout: 1s, backoff: {jitter: none}}}\nlayers: {database: {cap: 1}}");
        for (int i = 0; i < 50; i++) {
            fleet.apply("services: {s" + i + ": {calls: {b: {template: t, idempotency: keyed, operations: {o: {}}}}}}");
        }
        fleet.apply("services: {db: {layer: database}, a: {calls: {db: {retries: 1}}}}");

        assertThat(findings())
                .extracting(each -> each.code() + " " + each.field() + " " + each.caller() + ">" + each.target() + " "
                        + each.routes())
                .containsExactly(
                        "NO_JITTER templates.t.backoff.jitter null>b 50",
                        "STATEMENTS_RETRIED layers.database.cap a>db 1",
                        "KEYED_UNCONFIRMED null null>b 50");
    }

    @Test
    void aWaiverIsNotedAndSoIsItsEnd() {
        fleet.apply("""
                waivers: {w: {caller: a, target: b, retries: 4, reason: r, expires: 2030-02-01}}
                services: {a: {calls: {b: {retries: 4, attemptTimeout: 1s}}}}
                """);
        assertThat(findings()).extracting(Finding::code).containsExactly(WAIVED);

        fleet.now = Instant.parse("2030-02-01T00:00:00Z");
        assertThat(findings()).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo(RETRIES_LOWERED);
            assertThat(finding.evidence()).contains("asks for 4 and gets 2", "expired");
        });
    }

    @Test
    void aTimeoutThatCannotFitIsFoundFromEitherRoute() {
        fleet.apply("services: {a: {calls: {b: {attemptTimeout: 1s}}}, b: {calls: {c: {attemptTimeout: 2s}}}}");

        for (String service : List.of("a", "b")) {
            assertThat(linter().fleet(route -> route.caller().equals(service)))
                    .singleElement()
                    .satisfies(finding -> {
                        assertThat(finding.code()).isEqualTo(OUTLASTS_CALLER);
                        assertThat(finding.field()).isEqualTo("services.b.calls.c.attemptTimeout");
                        assertThat(finding.evidence()).contains("a gives b 1s", "is 2s");
                    });
        }
        fleet.apply("services: {b: {calls: {c: {attemptTimeout: 400ms}}}}");
        assertThat(findings()).extracting(Finding::code).containsExactly(RETRIES_OUTLAST_CALLER);
        fleet.apply("services: {b: {calls: {c: {attemptTimeout: 400ms, totalTimeout: 900ms}}}}");
        assertThat(findings()).isEmpty();
    }

    @Test
    void aProposalIsJudgedByItsOwnRoutesAndItsMostPatientOperation() {
        fleet.apply("services: {a: {calls: {b: {attemptTimeout: 1s}}}, b: {calls: {c: {attemptTimeout: 2s}}}}");
        Observed before = new Observed(Usage.NONE, fleet.catalog, fleet, Set.of(), any -> true);

        for (String calls : List.of("{}", "{b: {attemptTimeout: 1s, operations: {slow: {attemptTimeout: 7s}}}}")) {
            Catalog proposed =
                    fleet.propose("services: {a: {calls: " + calls + "}}").after();
            assertThat(new Linter(proposed, fleet, before, fleet.now)
                            .fleet(route -> route.caller().equals("b")))
                    .isEmpty();
        }
    }
}
