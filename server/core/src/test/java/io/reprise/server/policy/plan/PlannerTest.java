package io.reprise.server.policy.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.change.FieldChange;
import io.reprise.server.policy.change.FileChange;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.file.Export;
import io.reprise.server.traffic.RouteId;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest implements LiveFleet {
    private static final String CHAIN = """
            services:
              edge: {layer: gateway, calls: {a: {}}}
              a: {calls: {b: {}}}
              b: {calls: {leaf: {}}}
            """;

    private final Fleet fleet = new Fleet();
    private final Map<String, List<String>> seen = new HashMap<>();
    private final Set<String> honouring = new HashSet<>();
    private int limit = 100;

    private Plan plan(String file) {
        Proposal proposal = new FileChange(fleet.catalog, Fleet.read(file), false, List.of()).proposal();
        return new Planner(this, (catalog, routes) -> List.of(), fleet.now, limit)
                .plan(proposal, proposal.refusals(true, fleet, fleet.now), List.of(), List.of());
    }

    private static Plan.LoadDiff load(Plan plan, String target) {
        return plan.loads().stream()
                .filter(each -> each.target().equals(target))
                .findAny()
                .orElseThrow();
    }

    private static List<String> policies(Plan plan) {
        return plan.policies().stream()
                .map(each -> each.caller() + ">" + each.target() + "/" + each.operation()
                        + each.fields().stream()
                                .map(field -> " " + field.field() + " " + field.before() + " to " + field.after())
                                .collect(joining(",")))
                .toList();
    }

    @Test
    void anEditShowsItsTextItsPolicyItsAgentsAndTheLoadBelowIt() {
        fleet.apply(CHAIN);

        Plan plan = plan("services: {a: {calls: {b: {retries: 1}}}}");

        assertThat(plan.changed()).isTrue();
        assertThat(plan.entries().get(0).fields()).containsExactly(new FieldChange("calls.b.retries", null, "1"));
        assertThat(policies(plan)).containsExactly("a>b/null retries 2 to 1");
        assertThat(plan.agents()).containsExactly(new Plan.AgentCount("a", 3));
        assertThat(plan.loads())
                .extracting(
                        Plan.LoadDiff::target,
                        each -> each.before().attempts(),
                        each -> each.after().attempts())
                .containsExactly(tuple("b", 6L, 4L), tuple("leaf", 18L, 12L));
        assertThat(load(plan, "leaf").after().path()).extracting(Hop::caller).containsExactly("edge", "a", "b");
    }

    @Test
    void writingADefaultOutChangesNothingInForceAndAnExportChangesNothingAtAll() {
        fleet.apply(CHAIN);

        Plan explicit =
                plan("services: {a: {layer: service, calls: {b: {retries: 2, backoff: {base: 0.1s}, breaker: off}}}}");

        assertThat(explicit.changed()).isFalse();
        assertThat(explicit.entries()).hasSize(1);
        assertThat(explicit.policies()).isEmpty();
        assertThat(plan(Export.file(fleet.catalog)).entries()).isEmpty();
        assertThat(plan("services: {a: {hosts: [a.local]}}").changed()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a b  | services: {} | 6",
                "b    | services: {} | 10",
                "a    | services: {} | 12",
                "a b  | services: {b: {external: true}} | 12",
                "a b  | services: {b: {layer: gateway}} | 8",
                "a b  | services: {a: {calls: {b: {mode: observe}}}} | 6",
                "none | services: {a: {calls: {b: {mode: observe}}}} | 6",
                "a b  | services: {a: {calls: {b: {operations: {x: {mode: observe}}}}}} | 12",
                "none | services: {a: {calls: {b: {retries: 0, operations: {x: {retries: 1}}}}}} | 12",
                "none | services: {leaf: {layer: database}} | 6",
                "none | services: {leaf: {layer: database}, b: {calls: {leaf: {transactions: {retries: 1}}}}} | 12",
                "none | services: {leaf: {layer: background}} | 4",
                "none | services: {jobs: {layer: background}, a: {calls: {jobs: {}}}} | 36",
                "a b  | services: {jobs: {layer: background, calls: {b: {}}}, a: {calls: {jobs: {}}}} | 20",
                "none | {services: {a: {calls: {b: {template: payment}}}}, waivers: {w: {caller: a, target: b,"
                        + " operation: x, retries: 5, reason: r, expires: 2031-01-01}}} | 24",
            })
    void theWorstCaseFollowsMarksModesOperationsLayersAndWaivers(String honours, String change, long attempts) {
        honouring.addAll(List.of(honours.split(" ")));
        fleet.apply(CHAIN);
        fleet.catalog = new FileChange(fleet.catalog, Fleet.read(change), false, List.of())
                .proposal()
                .after();

        assertThat(load(plan("services: {leaf: {asTarget: {retryWindow: 7s}}}"), "leaf")
                        .after()
                        .pathAttempts())
                .isEqualTo(attempts);
    }

    @Test
    void anExpiredWaiverCountsForNothing() {
        fleet.apply("""
                services: {a: {calls: {b: {template: payment}}}}
                waivers: {w: {caller: a, target: b, retries: 3, reason: r, expires: 2031-01-01}}
                """);
        String file = "services: {b: {external: true}}";
        assertThat(load(plan(file), "b").after().attempts()).isEqualTo(4);

        fleet.now = Instant.parse("2031-01-01T00:00:00Z");

        assertThat(load(plan(file), "b").after().attempts()).isEqualTo(3);
    }

    @Test
    void aSharedChangeShowsEveryRouteItReachesWrittenAnnouncedOrSeen() {
        fleet.apply(
                "{templates: {t: {retries: 1}}, services: {written: {calls: {x: {}}}, x: {asTarget: {template: t}}}}");
        fleet.announce("announcing", "x", null);
        seen.put("announcing", List.of());
        seen.put("seen", List.of("x"));

        for (String file : List.of("templates: {t: {retries: 0}}", "layers: {service: {cap: 0}}")) {
            assertThat(policies(plan(file)))
                    .containsExactly(
                            "announcing>x/null retries 1 to 0",
                            "seen>x/null retries 1 to 0",
                            "written>x/null retries 1 to 0");
        }
        Plan plan = plan("services: {x: {asTarget: {maxRetries: 0}}}");
        assertThat(plan.totals().routes()).isEqualTo(3);
        assertThat(policies(plan)).hasSize(4).contains("null>x/null retries 1 to 0");
    }

    @Test
    void listingAHostMovesTheCallsSeenToIt() {
        fleet.apply("services: {db: {layer: database}}");
        seen.put("a", List.of("db.local"));

        assertThat(policies(plan("services: {db: {hosts: [db.local]}}")))
                .containsExactly("a>db/null retries 2 to 0, target db.local to db, layer service to database");
    }

    @Test
    void aHugePlanIsCutWithExactTotalsAndKeepsWhatAddsLoad() {
        String services = IntStream.range(0, 50)
                .mapToObj(i -> "s" + i + ": {calls: {t" + i + ": {retries: 1}}}")
                .collect(joining(", "));
        fleet.apply("services: {" + services + "}");
        limit = 2;

        Plan plan = plan("services: {"
                + services.replace("t9: {retries: 1", "t9: {retries: 2").replace("retries: 1", "retries: 0") + "}");

        assertThat(plan.totals()).isEqualTo(new Plan.Totals(50, 50, 50, 150, 50, 0, 50, 0, 0, 0));
        assertThat(List.of(plan.entries(), plan.policies(), plan.agents(), plan.loads()))
                .allMatch(list -> list.size() == 2);
        assertThat(plan.policies().get(0).target()).isEqualTo("t9");
        assertThat(plan.loads().get(0).target()).isEqualTo("t9");
    }

    @Test
    void noSecretShowsOrShapesTheId() {
        fleet.apply("receivers: {r: {url: 'http://localhost/private-0'}}");

        Plan plan = plan("receivers: {r: {url: 'http://localhost/private-1'}}");

        assertThat(plan.toString()).doesNotContain("private");
        assertThat(plan.entries().get(0).fields()).containsExactly(new FieldChange("url", "(hidden)", "(hidden)"));
        assertThat(plan.id())
                .isEqualTo(plan("receivers: {r: {url: 'http://localhost/private-2'}}")
                        .id());
    }

    @Test
    void aValueOutOfRangeGivesItsRefusalAndNoPolicies() {
        Plan plan = plan("services: {a: {calls: {b: {budget: {tokens: 0}}}}}");

        assertThat(plan.refusals()).extracting(Refusal::field).containsExactly("services.a.calls.b.budget.tokens");
        assertThat(plan.policies()).isEmpty();
    }

    @Override
    public Declarations declarations() {
        return fleet;
    }

    @Override
    public Collection<String> callers() {
        return seen.keySet();
    }

    @Override
    public Collection<String> targetsSeen(String caller) {
        return seen.getOrDefault(caller, List.of());
    }

    @Override
    public boolean runsTransactions(RouteId route) {
        return false;
    }

    @Override
    public Map<String, Long> canaries() {
        return Map.of();
    }

    @Override
    public int agentsOf(String service) {
        return 3;
    }

    @Override
    public boolean honoursMarks(String service) {
        return honouring.contains(service);
    }
}
