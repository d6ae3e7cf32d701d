package io.reprise.server.policy.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.Provenance;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileChangeTest {
    private static final String ORDERS = "services: {orders: {calls: {inventory: {retries: %d}, stripe.com: {}}}}";
    private static final EntryId ID = new EntryId(Kind.SERVICE, "orders");

    private final Fleet fleet = new Fleet();

    private FileChange file(String text, boolean prune, String... deletions) {
        return new FileChange(fleet.catalog, Fleet.read(text), prune, List.of(deletions));
    }

    private void save(Proposal proposal, Source source, boolean admin) {
        Revision revision = new Revision(fleet.catalog.revision() + 1, "ada", fleet.now, "why", source);
        fleet.catalog = proposal.after();
        proposal.changes().forEach(change -> fleet.catalog = fleet.catalog.changedIn(change.id(), revision));
        Provenances.after(proposal, revision, admin)
                .forEach((id, next) -> fleet.catalog = fleet.catalog.withProvenance(id, next));
    }

    private void apply(String text) {
        save(file(text, false).proposal(), Source.FILE, true);
    }

    /** Replaces whole entries, as a form does. */
    private void edit(String text) {
        save(fleet.propose(text), Source.EDIT, true);
    }

    private List<String> drift(FileChange change) {
        return Provenances.drift(change.proposal(), 10).stream()
                .map(each -> each.revision() + " "
                        + each.fields().stream().map(FieldChange::field).toList())
                .toList();
    }

    private List<String> drift(String text) {
        return drift(file(text, false));
    }

    private static String orders(FileChange change) {
        return Export.json(change.proposal().after().service("orders")).replace("\"", "");
    }

    @Test
    void aFileThatNamesAnotherTeamsServiceLeavesTheRestOfItAlone() {
        apply("services: {orders: {layer: gateway, defaults: {retries: 0}, calls: {a: {retries: 1}}}}");

        FileChange other = file("services: {orders: {hosts: [orders.local]}}", true);

        assertThat(orders(other))
                .isEqualTo("{layer:gateway,hosts:[orders.local],defaults:{retries:0},calls:{a:{retries:1}}}");
        assertThat(other.kept())
                .containsExactly("services.orders.calls", "services.orders.defaults", "services.orders.layer");
    }

    @Test
    void aRouteIsReplacedWholeAndDeletedOnlyWhenAsked() {
        apply("services: {orders: {hosts: [h], defaults: {retries: 0}, calls: {a: {retries: 1}, b.c: {}}}}");
        String text = "services: {orders: {calls: {a: {mode: observe}}}}";

        assertThat(orders(file(text, false)))
                .isEqualTo("{hosts:[h],defaults:{retries:0},calls:{a:{mode:observe},b.c:{}}}");
        assertThat(file(text, false).kept()).contains("services.orders.calls.b.c");
        assertThat(orders(file(text, true))).isEqualTo("{hosts:[h],calls:{a:{mode:observe}}}");
        assertThat(orders(file("{}", false, "services.orders.calls.b.c", "services.orders.hosts")))
                .isEqualTo("{defaults:{retries:0},calls:{a:{retries:1}}}");
        assertThat(file("{}", false, "services.orders", "services.orders.hosts")
                        .proposal()
                        .changes())
                .containsExactly(new Edit(ID, null));
        assertThat(file(text, false, "services.orders.calls.a", "services.typo").refusals())
                .extracting(refusal -> refusal.cause().split(";", -1)[0])
                .containsExactly("services.orders.calls.a is written in the file", "services.typo is not stored");
    }

    @Test
    void aKeyWrittenEmptyIsCleared() {
        apply("services: {orders: {hosts: [h], external: true, asTarget: {retries: 0}, defaults: {retries: 0}}}");

        assertThat(orders(file("services: {orders: {hosts: [], external: false, asTarget: {}, defaults: {}}}", false)))
                .isEqualTo("{}");
    }

    @Test
    void aFixIsDriftUntilTheFileCatchesUpWithIt() {
        apply(ORDERS.formatted(2));
        edit(ORDERS.formatted(0));

        assertThat(drift(ORDERS.formatted(2))).containsExactly("2 [calls.inventory.retries]");
        assertThat(drift(ORDERS.formatted(1))).hasSize(1);
        assertThat(drift("services: {orders: {calls: {inventory: {}}}}")).hasSize(1);
        assertThat(drift("services: {orders: {calls: {inventory: {retries: 0, mode: observe}}}}"))
                .isEmpty();

        apply(ORDERS.formatted(0));

        assertThat(drift(ORDERS.formatted(2))).isEmpty();
        assertThat(fleet.catalog.provenance(ID)).isEqualTo(new Provenance(true, null, List.of()));
    }

    @Test
    void aFileThatDoesNotWriteTheFixedRouteDoesNotClearItsDrift() {
        edit("services: {orders: {calls: {stripe.com: {retries: 0}}}}");

        apply("services: {orders: {hosts: [h], calls: {stripe: {}}}}");

        assertThat(drift(ORDERS.formatted(2))).containsExactly("1 [calls.stripe.com.retries]");
        assertThat(drift(file("services: {orders: {calls: {stripe: {}}}}", true)))
                .hasSize(1);
    }

    @Test
    void eachFixKeepsItsOwnAuthorAndOneThatIsPutBackIsForgotten() {
        apply(ORDERS.formatted(2));
        edit(ORDERS.formatted(0));
        edit("services: {orders: {calls: {inventory: {retries: 0}}}}");

        assertThat(drift(ORDERS.formatted(2))).containsExactly("2 [calls.inventory.retries]", "3 [calls.stripe.com]");

        edit(ORDERS.formatted(2));

        assertThat(drift(ORDERS.formatted(1))).isEmpty();
    }

    @Test
    void aDeletionOrRollbackIsNotUndone() {
        apply("services: {orders: {}}");
        save(new Proposal(fleet.catalog, List.of(new Edit(ID, null))), Source.ROLLBACK, true);

        assertThat(Provenances.drift(file("services: {orders: {}}", false).proposal(), 10))
                .extracting(Drift::source, Drift::author, Drift::comment)
                .containsExactly(tuple(Source.ROLLBACK, "ada", "why"));
    }

    @Test
    void aReceiversNewUrlIsNotUndoneOrRemembered() {
        apply("receivers: {r: {url: 'http://localhost/private-0'}}");
        edit("receivers: {r: {url: 'http://localhost/private-1'}}");
        apply("receivers: {r: {type: webhook}}");

        assertThat(drift("receivers: {r: {url: 'http://localhost/private-0'}}")).containsExactly("null [url]");
        assertThat(fleet.catalog.provenance(new EntryId(Kind.RECEIVER, "r")).toString())
                .doesNotContain("private");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyAnAdminsLayerWinsOverAStricterOneThatCodeLaterDeclares(boolean admin) {
        save(
                file("services: {edge: {layer: service}, db: {layer: service}}", false)
                        .proposal(),
                Source.FILE,
                admin);
        apply("services: {edge: {layer: service, hosts: [h]}, a: {calls: {db: {}}}}");
        // An agent that knows better than its snapshot must wait for the next.
        assertThat(fleet.snapshot("a").routeTo("db", Layer.DATABASE) == null).isEqualTo(!admin);

        fleet.declare("edge", Layer.GATEWAY).announce("a", "db", Layer.DATABASE);

        assertThat(fleet.policy("edge", "other").retries()).isEqualTo(admin ? 2 : 1);
        assertThat(fleet.snapshot("a")
                        .routeTo("db", Layer.DATABASE)
                        .rule()
                        .policy()
                        .retries())
                .isEqualTo(admin ? 2 : 0);
    }
}
