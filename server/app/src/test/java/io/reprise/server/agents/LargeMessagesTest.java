package io.reprise.server.agents;

import static io.reprise.server.agents.AgentMessages.LARGEST;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class LargeMessagesTest {
    private final LargeMessages memory = new LargeMessages();
    private final List<String> granted = new ArrayList<>();

    private static UUID token(int number) {
        return new UUID(0, number);
    }

    private void reserve(int token, int bytes, String name) {
        memory.reserve(token(token), bytes, () -> granted.add(name));
    }

    @Test
    void aTokensMessagesWaitInOrderAndHoldUpNoOtherToken() {
        reserve(1, LARGEST - 1, "first");
        reserve(1, LARGEST, "second");
        reserve(1, 1, "third");
        reserve(2, LARGEST, "other");
        assertThat(granted).containsExactly("first", "other");

        memory.release(token(1), LARGEST - 1);
        assertThat(granted).containsExactly("first", "other", "second");
        memory.release(token(1), LARGEST);
        assertThat(granted).endsWith("third");
    }

    @Test
    void aWithdrawnClaimMakesWayForTheNext() {
        reserve(1, 1, "first");
        Runnable withdraw = memory.reserve(token(1), LARGEST, () -> granted.add("withdrawn"));
        reserve(1, 1, "next");

        withdraw.run();
        assertThat(granted).containsExactly("first", "next");
    }

    @Test
    void busyTokensCannotKeepAllTheRoom() {
        for (int token = 1; token <= 4; token++) {
            reserve(token, LARGEST, "busy");
            reserve(token, LARGEST, "busy again");
        }
        reserve(5, LARGEST, "late");
        granted.clear();

        memory.release(token(1), LARGEST);
        assertThat(granted).containsExactly("late");
    }
}
