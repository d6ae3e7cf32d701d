package io.reprise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.reprise.call.BreakerOpenException;
import io.reprise.decision.Reason;
import io.reprise.policy.Breaker;
import io.reprise.policy.Budget;
import io.reprise.telemetry.Counter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetAndBreakerTest {
    private static final Breaker BREAKER = new Breaker(0.5, 4, Duration.ofSeconds(10), Duration.ofSeconds(5), 2);

    private final Rig rig = new Rig();

    private int retriesOfFailingCalls(Retrier retrier, int calls) {
        return IntStream.range(0, calls)
                .map(i -> rig.attemptsOfFailingCall(retrier) - 1)
                .sum();
    }

    private static void succeed(Retrier retrier, int calls) {
        for (int i = 0; i < calls; i++) {
            assertThat(retrier.call(() -> "ok")).isEqualTo("ok");
        }
    }

    @Test
    void anOutageDrainsTheBudgetAndSuccessesRefillIt() {
        Retrier inventory = rig.route("inventory");

        assertThat(retriesOfFailingCalls(inventory, 100)).isEqualTo(Budget.BUILT_IN.tokens());
        assertThat(rig.lastEnding()).isEqualTo(Reason.BUDGET);
        succeed(inventory, 1000);
        assertThat(retriesOfFailingCalls(inventory, 100)).isEqualTo(Budget.BUILT_IN.tokens());
    }

    @Test
    void theBudgetIsPerTargetAndNoPolicyChangeRefillsIt() {
        Retrier inventory = rig.route("inventory");
        retriesOfFailingCalls(inventory, 100);

        rig.route("inventory", policy -> policy.budget(new Budget(500, 1)));

        assertThat(retriesOfFailingCalls(inventory.operation("reserve"), 5)).isZero();
        assertThat(retriesOfFailingCalls(rig.route("payments"), 1)).isEqualTo(2);
    }

    @Test
    void aRetryAfterATimeoutCostsTwo() {
        ResultRetrier<String> inventory = rig.route("inventory", policy -> policy.budget(new Budget(10, 1)))
                .fallback(failed -> "");
        for (int i = 0; i < 20; i++) {
            assertThat(catchThrowable(() -> inventory.call(() -> {
                        throw new TimeoutException();
                    })))
                    .isNull();
        }

        assertThat(rig.counts().get(Counter.RETRIES)).isEqualTo(5);
    }

    private Retrier opened() {
        Retrier inventory = rig.route("inventory", policy -> policy.retries(0).breaker(BREAKER));
        retriesOfFailingCalls(inventory, 4);
        assertRefuses(inventory);
        return inventory;
    }

    private void assertRefuses(Retrier retrier) {
        assertThatThrownBy(() -> retrier.call(() -> "ok")).isInstanceOf(BreakerOpenException.class);
        assertThat(rig.lastEnding()).isEqualTo(Reason.BREAKER);
    }

    @Test
    void anOpenBreakerClosesOnceItsProbesPass() {
        Retrier inventory = opened();
        rig.time.advance(BREAKER.openFor());

        succeed(inventory, 50);
    }

    @Test
    void aFailedProbeOpensItAgain() {
        Retrier inventory = opened();
        rig.time.advance(BREAKER.openFor());

        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(1);
        assertRefuses(inventory);
    }

    @Test
    void probesThatNeverEndCannotStickIt() {
        Retrier inventory = opened();
        rig.time.advance(BREAKER.openFor());
        for (int i = 0; i < BREAKER.probes(); i++) {
            assertThat(inventory.callAsync(() -> new CompletableFuture<String>()))
                    .isNotDone();
        }
        assertRefuses(inventory);

        rig.time.advance(BREAKER.openFor());
        succeed(inventory, 50);
    }

    @Test
    void aCancelledProbeHandsItsPermitBack() {
        Retrier inventory = opened();
        rig.time.advance(BREAKER.openFor());
        for (int i = 0; i < 5; i++) {
            assertThat(inventory
                            .callAsync(() -> new CompletableFuture<String>())
                            .cancel(true))
                    .isTrue();
        }

        succeed(inventory, 50);
    }

    @Test
    void recentSuccessesKeepItClosedAndOldOnesDoNot() {
        Retrier inventory = rig.route("inventory", policy -> policy.retries(0).breaker(BREAKER));
        succeed(inventory, 1000);
        retriesOfFailingCalls(inventory, 100);
        succeed(inventory, 1000);

        rig.time.advance(Duration.ofSeconds(11));
        retriesOfFailingCalls(inventory, 4);
        assertRefuses(inventory);
    }

    @Test
    void itIsPerOperationAndSurvivesOtherEdits() {
        Retrier inventory = opened();

        rig.route("inventory", policy -> policy.retries(1).breaker(BREAKER));

        assertRefuses(inventory);
        succeed(inventory.operation("reserve"), 1);
    }
}
