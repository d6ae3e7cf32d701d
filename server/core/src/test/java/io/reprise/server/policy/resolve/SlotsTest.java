package io.reprise.server.policy.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.policy.OnExhausted;
import io.reprise.policy.Policy;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.file.Export;
import io.reprise.snapshot.Operation;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The settings that only some routes use: transactions, onExhausted, and a mode that somebody wrote. */
class SlotsTest {
    private final Fleet fleet = new Fleet().apply("services: {edge: {layer: gateway}, db: {layer: database}}");

    private Policy transactions(String caller, String target) {
        return fleet.snapshot(caller)
                .routeTo(target, Layer.DATABASE)
                .ruleOf(Operation.TRANSACTIONS)
                .policy();
    }

    @Test
    void transactionsTakeTheirTemplateAndTheCallersCapWhileStatementsStayAtZero() {
        fleet.announce("orders", "db", null).announce("edge", "db", null);

        assertThat(transactions("orders", "db")).isEqualTo(Policy.forTransactions(Layer.SERVICE));
        assertThat(transactions("orders", "unlisted").retries()).isEqualTo(2);
        assertThat(transactions("edge", "db").retries()).isEqualTo(1);
        assertThat(fleet.policy("orders", "db").retries()).isZero();
    }

    @Test
    void transactionsInheritOnlyBudgetAndMode() {
        fleet.apply(
                "services: {orders: {calls: {db: {retries: 0, retryWindow: 1s, mode: observe, transactions: {retries: 1}}}}}");

        assertThat(transactions("orders", "db"))
                .isEqualTo(Policy.forTransactions(Layer.SERVICE).toBuilder()
                        .retries(1)
                        .mode(Mode.OBSERVE)
                        .build());
    }

    @Test
    void transactionsAreRefusedAboveTheCallersCapOrAwayFromADatabase() {
        assertThat(fleet.refusalsForAdmin("services: {orders: {calls: {db: {transactions: {retries: 3}}}}}"))
                .singleElement()
                .asString()
                .contains("calls.db.transactions.retries", "service layer's cap of 2");
        assertThat(fleet.refusalsForAdmin("services: {orders: {calls: {edge: {transactions: {retries: 1}}}}}"))
                .singleElement()
                .asString()
                .contains("not one");
    }

    @Test
    void onExhaustedIsInheritedAndExportedAsItIsWritten() {
        fleet.apply("""
                services:
                  billing:
                    defaults: {onExhausted: hold}
                    calls: {invoices: {}, mail: {onExhausted: Dead-Letter}}
                """);

        assertThat(fleet.policy("billing", "invoices").onExhausted()).isEqualTo(OnExhausted.HOLD);
        assertThat(fleet.policy("billing", "mail").onExhausted()).isEqualTo(OnExhausted.DEAD_LETTER);
        assertThat(Export.file(fleet.catalog)).contains("dead-letter");
    }

    @Test
    void anAgentIsToldWhetherAnybodyWroteTheMode() {
        fleet.apply("services: {orders: {calls: {a: {retries: 1}, b: {mode: enforce}}}}");

        assertThat(List.of("a", "b"))
                .map(target ->
                        fleet.snapshot("orders").routeTo(target, null).rule().modeWritten())
                .containsExactly(false, true);
    }
}
