package io.reprise.link;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodesTest {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final List<ServerAddress> THREE = IntStream.of(1, 2, 3)
            .mapToObj(port -> new ServerAddress("node", port, false))
            .toList();

    private final Random random = new Random(1);

    private Nodes nodes(List<ServerAddress> addresses) {
        return new Nodes(addresses, Timing.STANDARD, random);
    }

    private static Map<ServerAddress, Long> load(List<Nodes> fleet) {
        return fleet.stream().collect(groupingBy(Nodes::current, counting()));
    }

    @Test
    void aFleetSpreadsEvenlyInPlaceAndTimeWhenANodeDiesAndReturns() {
        List<Nodes> fleet =
                IntStream.range(0, 15_000).mapToObj(i -> nodes(THREE)).toList();
        Map<ServerAddress, Long> before = load(fleet);
        assertThat(before.values()).hasSize(3).allMatch(agents -> agents > 4800);

        Map<Long, Long> arrivalsByTenthOfASecond = fleet.stream()
                .filter(agent -> agent.current().equals(THREE.get(0)))
                .collect(groupingBy(agent -> agent.afterLoss(60 * SECOND) / (SECOND / 10), counting()));
        assertThat(arrivalsByTenthOfASecond.keySet()).allMatch(tenth -> tenth >= 1 && tenth < 20);
        assertThat(arrivalsByTenthOfASecond.values()).allMatch(agents -> agents < 350);
        assertThat(load(fleet).values()).hasSize(2).allMatch(agents -> agents > 7300);

        fleet.forEach(agent -> agent.moveTo(agent.preferred()));
        assertThat(load(fleet)).isEqualTo(before);
    }

    @Test
    void itBacksOffOnlyOnceEveryNodeHasFailed() {
        Nodes nodes = nodes(THREE);
        for (int round = 0; round < 10; round++) {
            assertThat(List.of(nodes.afterNoAnswer(), nodes.afterNoAnswer())).allMatch(wait -> wait < SECOND / 5);
            assertThat(nodes.allTried()).isEqualTo(round > 0);
            assertThat(nodes.afterNoAnswer()).isBetween(round < 4 ? SECOND / 4 : 2 * SECOND, 5 * SECOND);
        }
        assertThat(nodes.handshakeNanos()).isEqualTo(15 * SECOND);

        assertThat(nodes.afterLoss(60 * SECOND)).isLessThan(2 * SECOND);
        assertThat(nodes.handshakeNanos()).isEqualTo(2 * SECOND);
    }

    @Test
    void aServerThatKeepsHangingUpIsNotHammered() {
        Nodes nodes = nodes(THREE.subList(0, 1));
        IntStream.range(0, 5).forEach(i -> nodes.afterLoss(SECOND));

        assertThat(nodes.afterLoss(SECOND)).isGreaterThan(2 * SECOND);
    }
}
