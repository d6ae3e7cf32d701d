package io.reprise.server.policy.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Fleet;
import io.reprise.snapshot.Pause;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Snapshot;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SnapshotsTest {
    private final Fleet fleet = new Fleet().apply("""
            services:
              db: {layer: database, hosts: ["DB.local:5432"]}
              jobs: {layer: background}
              a: {defaults: {retries: 1}, calls: {b: {retries: 2}}}
            """);

    @Test
    void aTargetWithNoEntryTakesTheCallersDefaultsUnderItsDeclaredLayer() {
        Snapshot snapshot = fleet.snapshot("a");

        assertThat(snapshot.routeTo("unknown", null).rule().policy().retries()).isEqualTo(1);
        assertThat(snapshot.routeTo("unknown", Layer.DATABASE).rule().policy().retries())
                .isZero();
        assertThat(snapshot.hosts()).isEqualTo(Map.of("db.local:5432", "db"));
    }

    @Test
    void aTargetWithAnEntryIsUnknownUntilItIsAnnounced() {
        assertThat(fleet.snapshot("a").routeTo("db", null)).isNull();

        fleet.announce("a", "db", null);
        assertThat(fleet.snapshot("a").routeTo("db", null).layer()).isEqualTo(Layer.DATABASE);
    }

    @Test
    void aShippedSnapshotNeedsNoServerForAnyTarget() {
        Snapshot shipped = Snapshots.toShip(fleet.catalog, "a", fleet);

        assertThat(shipped.routes()).containsOnlyKeys("b", "db", "jobs");
    }

    @Test
    void theNarrowestMatchWinsWhateverTheOrderWritten() {
        Route route = fleet.apply("""
                services:
                  a:
                    calls:
                      b:
                        operations:
                          a-posts: {match: {method: post}}
                          b-below: {match: {path: /pay/**}}
                          c-one: {match: {path: /pay/*}}
                          d-read: {match: {method: GET, path: /pay/*}}
                          e-refund: {match: {path: /pay/*/refund}}
                """).snapshot("a").routes().get("b");

        assertThat(route.operationMatching("POST", "/pay/1/refund")).isEqualTo("e-refund");
        assertThat(route.operationMatching("GET", "/pay/1")).isEqualTo("d-read");
        assertThat(route.operationMatching("PUT", "/pay/1")).isEqualTo("c-one");
        assertThat(route.operationMatching("POST", "/pay/1/2")).isEqualTo("b-below");
        assertThat(route.operationMatching("POST", "/other")).isEqualTo("a-posts");
    }

    @Test
    void aWaiverReachesAnOperationThatOnlyCodeNamesAndNothingElse() {
        Route route = fleet.apply("""
                services: {c: {defaults: {template: payment}}}
                waivers: {w: {caller: c, target: pay, operation: charge, retries: 3, reason: r, expires: 2031-01-01}}
                """).snapshot("c").routes().get("pay");

        assertThat(route.ruleOf("charge").at(fleet.now).retries()).isEqualTo(3);
        assertThat(route.ruleOf("other").at(fleet.now).retries()).isEqualTo(2);
    }

    @Test
    void pausesReachTheCallersTheyCoverAndOnlyARoutesPauseStopsBackgroundWork() {
        Instant until = fleet.now.plusSeconds(60);
        fleet.pauses.add(new FleetPause(1, null, null, until, "ops", "outage"));
        fleet.pauses.add(new FleetPause(2, "c", "jobs", until, "ops", "poison"));

        assertThat(fleet.snapshot("a").pauses()).containsExactly(new Pause(null, false, until));
        assertThat(fleet.snapshot("c").pauses()).contains(new Pause("jobs", true, until));
        assertThat(fleet.explain("a", "b").retries()).isZero();
        assertThat(fleet.explain("a", "jobs").retries()).isEqualTo(1);
        assertThat(fleet.explain("c", "jobs").retries()).isZero();

        fleet.now = until;
        assertThat(fleet.explain("a", "b").retries()).isEqualTo(2);
    }
}
