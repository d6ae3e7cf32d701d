package io.reprise.server.policy.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.model.Kind;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProposalTest {
    private final Fleet fleet = new Fleet().apply("""
            services:
              edge: {layer: gateway}
              db: {layer: database, hosts: [db.local]}
              fragile: {asTarget: {maxRetries: 1}}
            """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            layer: gateway, calls: {b: {retries: 2}}                   | calls.b.retries               | 2 is above the gateway layer's cap of 1
            calls: {b: {retries: 3}}                                   | calls.b.retries               | service layer's cap of 2
            calls: {db: {retries: 1}}                                  | calls.db.retries              | database layer's cap of 0
            calls: {fragile: {retries: 2}}                             | calls.fragile.retries         | asTarget.maxRetries of 1
            calls: {b: {operations: {o: {retries: 3}}}}                | calls.b.operations.o.retries  | cap of 2
            calls: {b: {retries: -1}}                                  | calls.b.retries               | between 0 and 100
            defaults: {retries: 99999999999}                           | defaults.retries              | between 0 and 100
            defaults: {template: raed}                                 | defaults.template             | did you mean read?
            defaults: {idempotency: safe}                              | defaults.idempotency          | on a route or an operation
            defaults: {idempotency: keyed}                             | defaults.idempotency          | asTarget
            asTarget: {idempotency: safe}                              | asTarget.idempotency          | on a route or an operation
            asTarget: {maxRetries: -1}                                 | asTarget.maxRetries           | between 0 and 100
            calls: {b: {operations: {o: {budget: {tokens: 5}}}}}       | calls.b.operations.o.budget   | write it on the route
            defaults: {backoff: {base: 2s, max: 1s}}                   | defaults.backoff.max          | shorter than backoff.base
            defaults: {backoff: {base: 2s, schedule: [1s]}}            | defaults.backoff.schedule     | either
            defaults: {backoff: {multiplier: 0.5}}                     | defaults.backoff.multiplier   | between 1 and 100
            defaults: {backoff: {max: 8d}}                             | defaults.backoff.max          | 7 days
            defaults: {retryWindow: 0}                                 | defaults.retryWindow          | between 1ms
            defaults: {breaker: {enabled: false, failureRate: 50}}     | defaults.breaker.failureRate  | at most 1
            hosts: [DB.local]                                          | hosts                         | already means the service db
            hosts: [db]                                                | hosts                         | name of another service
            hosts: ["https://a.local/"]                                | hosts                         | no scheme
            calls: {..: {}}                                            | calls...                      | the name must not be
            calls: {b: {operations: {o: {match: {path: "/a/{id}"}}}}}  | calls.b.operations.o.match.path   | write * for one segment
            calls: {b: {operations: {o: {match: {method: GET PUT}}}}}  | calls.b.operations.o.match.method | one HTTP method
            calls: {b: {operations: {o: {match: {path: /}}, p: {match: {path: /}}}}} | calls.b.operations.p.match | operation o
            """)
    void aServiceIsRefusedNamingFieldAndCause(String entry, String field, String cause) {
        assertThat(fleet.refusalsForAdmin("services: {a: {" + entry + "}}"))
                .singleElement()
                .asString()
                .startsWith("1 services.a." + field + ": ")
                .contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            templates: {read: {retries: 0}}                                                   | built-in template
            templates: {t: {template: read}}                                                  | cannot name another
            templates: {t: {idempotency: keyed}}                                              | claim about one target
            layers: {gatway: {cap: 2}}                                                        | did you mean gateway?
            layers: {gateway: {cap: 101}}                                                     | between 0 and 100
            waivers: {w: {caller: a, target: b, retries: 3, reason: r, expires: 2029-01-01}}  | already passed
            waivers: {w: {caller: a, target: b, retries: 3, reason: "", expires: 2031-01-01}} | say why
            alerts: {spike: {}}                                                               | is not a built-in rule
            alerts: {retry-spike: {receivers: [oncall]}}                                      | there is no receiver
            alerts: {retry-spike: {threshold: 0}}                                             | above 0
            receivers: {r: {type: webhook}}                                                   | required for a new receiver
            receivers: {r: {url: "ftp://localhost/hook"}}                                     | http or https
            receivers: {r: {url: "http://localhost/hook", secret: my-secret}}                 | must be base64
            services: {a: {hosts: [h]}, b: {hosts: [h]}}                                      | already means the service a
            services: {db.local: {}}                                                          | is a host of the service db
            """)
    void otherEntriesAreRefusedNamingTheCause(String file, String cause) {
        assertThat(fleet.refusalsForAdmin(file)).singleElement().asString().contains(cause);
    }

    @Test
    void theCeilingFollowsLayersThatCodeDeclares() {
        fleet.declare("a", Layer.GATEWAY).announce("a", "topic", Layer.BACKGROUND);

        assertThat(fleet.refusalsForEditor("services: {a: {calls: {topic: {retries: 5}, b: {retries: 2}}}}"))
                .singleElement()
                .asString()
                .contains("calls.b.retries", "gateway layer's cap of 1");
    }

    @Test
    void aWaiverAllowsItsRetriesAndOnceExpiredBlocksNoOtherSave() {
        String waiver = "waivers: {w: {caller: a, target: b, retries: 4, reason: r, expires: 2030-02-01}}\n";
        fleet.apply(waiver + "services: {a: {calls: {b: {retries: 4}}}}");
        assertThat(fleet.refusalsForEditor("services: {a: {calls: {b: {retries: 5}}}}"))
                .singleElement()
                .asString()
                .contains("the 4 that its waiver allows");
        assertThat(fleet.refusalsForEditor("services: {a: {calls: {c: {retries: 4}}}}"))
                .hasSize(1);

        fleet.now = Instant.parse("2030-03-01T00:00:00Z");
        assertThat(fleet.refusalsForEditor(waiver + "services: {a: {calls: {b: {retries: 4, retryWindow: 3s}}}}"))
                .isEmpty();
        assertThat(fleet.refusalsForEditor("services: {a: {calls: {b: {retries: 3}}}}"))
                .hasSize(1);
    }

    @Test
    void anEntryTooLargeToReadBackIsRefused() {
        String routes = IntStream.range(0, 12_000)
                .mapToObj(i -> "t" + i + ": {retryOn: transient}")
                .collect(Collectors.joining(",\n  "));

        assertThat(fleet.refusalsForAdmin("services: {a: {calls: {" + routes + "}}}"))
                .singleElement()
                .asString()
                .contains("longer than");
    }

    @Test
    void aHostMayMoveBetweenServicesInOneFile() {
        fleet.apply("services: {a: {hosts: [h]}}").apply("services: {b: {hosts: [h]}, a: {}}");
        assertThat(fleet.catalog.directory().hosts()).containsEntry("h", "b");

        fleet.apply("services: {b: {}, a: {hosts: [h]}}");
        assertThat(fleet.catalog.directory().hosts()).containsEntry("h", "a");
    }

    @Test
    void whatIsInUseCannotBeDeleted() {
        fleet.apply("""
                templates: {used: {retries: 1}, unused: {retries: 1}}
                services: {a: {calls: {b: {operations: {o: {template: used}}}}}}
                receivers: {oncall: {url: "http://localhost/hook"}}
                alerts: {retry-spike: {receivers: oncall}}
                """);

        assertThat(fleet.refusalsToDelete(Kind.TEMPLATE, "used", true))
                .containsExactly("template 'used' is still used by service 'a'");
        assertThat(fleet.refusalsToDelete(Kind.TEMPLATE, "unused", true)).isEmpty();
        assertThat(fleet.refusalsToDelete(Kind.RECEIVER, "oncall", true))
                .singleElement()
                .asString()
                .contains("retry-spike");
    }

    @Test
    void anotherSpellingOfTheSameEntryIsNoChange() {
        fleet.apply("services: {a: {hosts: [x, y], calls: {b: {retryWindow: 2s}, c: {}}}}");

        assertThat(fleet.propose(
                                "services: {a: {external: no, defaults: {backoff: {}}, hosts: [Y, x], calls: {c: , b: {retryWindow: PT2S}}}}")
                        .changes())
                .isEmpty();
    }

    @Test
    void aPreviewShowsWhatEachSectionInheritsEvenWhileItsOwnValueIsOutOfRange() {
        Proposal draft = fleet.propose(
                "services: {a: {defaults: {retryWindow: 3s}, calls: {fragile: {template: rpc, retryWindow: 8d}}}}");
        Map<String, SectionPreview> sections = SectionPreview.of(draft.after(), "a", fleet, fleet.now);

        assertThat(sections).containsOnlyKeys("asTarget", "defaults", "calls.fragile");
        assertThat(sections.get("defaults").inherited().policy().retryWindow()).hasSeconds(10);
        assertThat(sections.get("defaults").effective().policy().retryWindow()).hasSeconds(3);
        assertThat(sections.get("calls.fragile").inherited().policy().retryWindow())
                .hasSeconds(5);
        assertThat(sections.get("calls.fragile").inherited().ceiling()).isEqualTo(1);
        assertThat(sections.get("calls.fragile").effective()).isNull();
    }
}
