package io.reprise.server.policy.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.model.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdminRulesTest {
    private final Fleet fleet =
            new Fleet().apply("""
                    services:
                      edge: {layer: gateway}
                      db: {layer: database, hosts: [db.local]}
                      jobs: {layer: background}
                    receivers: {oncall: {url: "http://localhost/hook"}}
                    waivers: {charges: {caller: orders, target: ledger, retries: 5, reason: Audit, expires: 2099-01-01}}
                    """).declare("coded-edge", Layer.GATEWAY).announce("a", "coded-db", Layer.DATABASE);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "layers: {service: {cap: 3}}",
                "waivers: {w: {caller: a, target: b, retries: 3, reason: r, expires: 2031-01-01}}",
                "receivers: {oncall: {secret: c2VjcmV0}}",
                "receivers: {oncall: {url: 'http://localhost/hook'}}",
                "services: {edge: {layer: service}}",
                "services: {edge: {}}",
                "services: {fresh: {layer: background}}",
                "services: {coded-edge: {layer: service}}",
                "services: {coded-edge: {layer: database}}",
                "services: {coded-db: {layer: gateway}}",
                "services: {db: {layer: database}}",
                "services: {alias: {hosts: ['db.local:5432']}}",
                "services: {alias: {hosts: ['db:5432']}}",
                "services: {alias: {hosts: [coded-db]}}",
                "services: {ledger: {hosts: [inventory.local]}}",
                "services: {jobs: {layer: background, hosts: [payments.local]}}"
            })
    void onlyAnAdminMayRaiseACapOrTouchAReceiver(String file) {
        assertThat(fleet.refusalsForEditor(file)).singleElement().asString().contains("only an admin may");
        assertThat(fleet.refusalsForAdmin(file)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "services: {fresh: {layer: service}, gate: {layer: gateway}, store: {layer: database}}",
                "services: {coded-edge: {layer: gateway}, coded-db: {layer: database}}",
                "services: {edge: {layer: gateway, hosts: [edge.local], calls: {a: {retries: 0}}}}",
                "services: {db: {layer: database, hosts: [db.local, replica.local]}}",
                "templates: {t: {retries: 1}}",
                "alerts: {retry-spike: {receivers: [oncall]}}",
                "receivers: {oncall: {type: webhook}}"
            })
    void anEditorMayDoWhatRaisesNoCap(String file) {
        assertThat(fleet.refusalsForEditor(file)).isEmpty();
    }

    @Test
    void anEditorCannotShedALayerByDeletingItsService() {
        assertThat(fleet.refusalsToDelete(Kind.SERVICE, "edge", false)).hasSize(1);
        assertThat(fleet.refusalsToDelete(Kind.SERVICE, "edge", true)).isEmpty();
    }

    @Test
    void whatRaisesACapFollowsTheCapsInForce() {
        fleet.apply("layers: {gateway: {cap: 4}}");

        assertThat(fleet.refusalsForEditor("services: {fresh: {layer: gateway}}"))
                .hasSize(1);
    }
}
