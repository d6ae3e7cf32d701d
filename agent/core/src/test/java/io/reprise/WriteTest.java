package io.reprise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.call.Work;
import io.reprise.decision.Reason;
import io.reprise.policy.Idempotency;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WriteTest {
    private final Rig rig = new Rig();
    private final List<String> keys = new ArrayList<>();

    private void writeFailingWith(Retrier retrier, IOException error) {
        assertThatThrownBy(() -> retrier.write("order-7", attempt -> {
                    keys.add(attempt.idempotencyKey());
                    throw error;
                }))
                .isSameAs(error);
    }

    @Test
    void aWriteThatMayHaveLandedIsNotRepeated() {
        writeFailingWith(rig.route("payments"), new SocketTimeoutException());

        assertThat(keys).hasSize(1);
        assertThat(rig.endings()).containsExactly(Reason.OUTCOME_UNKNOWN);
    }

    @Test
    void aConnectErrorProvesNothingUnlessTheCodeSaysItDoes() {
        Retrier payments = rig.route("payments");
        writeFailingWith(payments, new ConnectException());
        assertThat(keys).hasSize(1);

        keys.clear();
        writeFailingWith(payments.neverSentWhen(ConnectException.class::isInstance), new ConnectException());
        assertThat(keys).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"KEYED", "SAFE"})
    void aRepeatableWriteKeepsItsKeyOnEveryAttempt(Idempotency idempotency) {
        writeFailingWith(
                rig.route("payments", policy -> policy.idempotency(idempotency)), new SocketTimeoutException());

        assertThat(keys).containsExactly("order-7", "order-7", "order-7");
    }

    @Test
    void aGeneratedKeyIsOnePerCall() throws Exception {
        Retrier inventory = rig.route("inventory");
        for (int call = 0; call < 2; call++) {
            Work<String, SocketException> work = rig.failing(1);
            inventory.call(attempt -> keys.add(attempt.idempotencyKey()) + work.run());
        }

        assertThat(keys).containsExactly(keys.get(0), keys.get(0), keys.get(2), keys.get(2));
        assertThat(keys.get(0)).isNotEqualTo(keys.get(2));
    }

    @Test
    void aWriteIsNotRepeatedOnceItsRouteStopsBeingKeyed() {
        Retrier payments = rig.route("payments", policy -> policy.idempotency(Idempotency.KEYED));
        rig.time.schedule(1, () -> rig.route("payments"));

        writeFailingWith(payments, new SocketTimeoutException());

        assertThat(keys).hasSize(1);
        assertThat(rig.endings()).containsExactly(Reason.OUTCOME_UNKNOWN);
    }

    @Test
    void aBlankKeyIsRefused() {
        Retrier payments = rig.route("payments");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> payments.write(" ", attempt -> "paid"))
                .withMessageContaining("key");
    }
}
