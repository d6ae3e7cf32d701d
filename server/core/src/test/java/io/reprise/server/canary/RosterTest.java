package io.reprise.server.canary;

import static io.reprise.server.policy.Fleet.START;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RosterTest {
    private static final Instant LATER = START.plus(Roster.GRACE).plusSeconds(1);

    private static List<String> agents(int count) {
        return IntStream.range(0, count).mapToObj(each -> "agent-" + each).toList();
    }

    @Test
    void theShareIsMetAndIsNeverNoneOrAll() {
        for (int count = 2; count <= 60; count++) {
            for (int percent : new int[] {1, 10, 33, 50}) {
                Set<String> members =
                        new Roster(percent, new Random(count), START).review(Set.of(), agents(count), START);

                assertThat(members).isSubsetOf(agents(count)).hasSizeBetween(1, count - 1);
                assertThat(Math.abs(members.size() - count * percent / 100.0)).isLessThan(1);
            }
        }
    }

    @Test
    void aMemberKeepsItsPlaceWhileItReconnectsAndIsReplacedOnceGone() {
        Roster roster = new Roster(25, new Random(1), START);
        Set<String> members = roster.review(Set.of(), agents(8), START);
        List<String> others = new ArrayList<>(agents(8));
        others.removeAll(members);

        assertThat(roster.review(members, others, START.plusSeconds(20))).isEqualTo(members);
        assertThat(roster.review(members, others, LATER)).isNotEmpty().isSubsetOf(others);
    }

    @Test
    void aRestartedServerMovesNobody() {
        Set<String> members = Set.of("agent-2", "agent-7");
        Roster roster = new Roster(25, new Random(1), LATER);

        assertThat(roster.review(members, agents(2), START)).isEqualTo(members);
        assertThat(roster.review(members, agents(8), LATER)).isEqualTo(members);
    }

    @Test
    void aGrowingServiceAddsMembersAndAnOnlyAgentIsNotOne() {
        Roster roster = new Roster(10, new Random(1), START);

        assertThat(roster.review(Set.of("agent-0"), agents(100), START))
                .contains("agent-0")
                .hasSize(10);
        assertThat(roster.review(Set.of("agent-0"), agents(1), LATER)).isEmpty();
    }
}
