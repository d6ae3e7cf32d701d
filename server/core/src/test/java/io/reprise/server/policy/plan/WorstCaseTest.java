package io.reprise.server.policy.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.chain.Chain;
import io.reprise.policy.Backoff;
import io.reprise.policy.Budget;
import io.reprise.server.traffic.RouteId;
import io.reprise.time.VirtualTime;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorstCaseTest {
    private static WorstCase of(List<Hop> hops) {
        Map<RouteId, Hop> routes = new HashMap<>();
        hops.forEach(hop -> routes.put(new RouteId(hop.caller(), hop.target()), hop));
        return new WorstCase(
                new CallGraph(routes.keySet(), route -> !routes.get(route).background()), routes);
    }

    private static Hop hop(Object caller, Object target, int retries, boolean marked) {
        return new Hop("s" + caller, "s" + target, retries, marked, false);
    }

    /** Any service may call any other, or itself. */
    private static List<Hop> randomGraph(SplittableRandom random, int services, double density, int mostRetries) {
        List<Hop> hops = new ArrayList<>();
        for (int target = 0; target < services; target++) {
            boolean honours = random.nextBoolean();
            for (int caller = 0; caller < services; caller++) {
                if (random.nextDouble() < density) {
                    hops.add(hop(caller, target, random.nextInt(mostRetries + 1), honours));
                }
            }
        }
        return hops;
    }

    @Test
    void agreesWithTryingEveryPathOnRandomGraphsWithCycles() {
        for (int seed = 0; seed < 400; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int services = random.nextInt(2, 11);
            List<Hop> hops = randomGraph(random, services, random.nextDouble(1, 3) / services, 3);
            WorstCase worst = of(hops);

            new EveryPath(hops).expected.forEach((target, expected) -> {
                Load load = worst.at(target);
                assertThat(new long[] {load.attempts(), load.pathAttempts()})
                        .as("%s in %s", target, hops)
                        .isEqualTo(expected);
                assertThat(load.exact()).isTrue();
                assertThat(EveryPath.attemptsAlong(load.path(), 0, false)).isEqualTo(load.pathAttempts());
            });
        }
    }

    @Test
    void cyclesWithTooManyPathsGiveARealPathAndSayThatThereMayBeWorse() {
        List<Hop> hops = new ArrayList<>(randomGraph(new SplittableRandom(1), 8, 1, 1));
        hops.add(hop("Apart", "Leaf", 1, false));
        WorstCase worst = of(hops);

        new EveryPath(hops).expected.forEach((target, expected) -> {
            Load load = worst.at(target);
            assertThat(load.exact()).isEqualTo(target.equals("sLeaf"));
            assertThat(load.attempts()).isBetween(load.pathAttempts(), expected[0]);
            assertThat(load.pathAttempts()).isEqualTo(EveryPath.attemptsAlong(load.path(), 0, false));
            assertThat(load.path())
                    .extracting(Hop::caller)
                    .doesNotHaveDuplicates()
                    .doesNotContain(target);
        });
    }

    @Test
    void aChainOfTenThousandSaturatesAndShowsOnlyItsEnd() {
        Load ring = of(IntStream.range(0, 10_000)
                        .mapToObj(i -> hop(i, i + 1, 100, false))
                        .toList())
                .at("s10000");

        assertThat(ring.attempts()).isEqualTo(1_000_000_000_000_000L);
        assertThat(of(IntStream.range(0, 10_000)
                                .mapToObj(i -> hop(i, i + 1, 2, true))
                                .toList())
                        .at("s10000"))
                .extracting(Load::attempts, Load::hops, load -> load.path().size())
                .containsExactly(20_001L, 10_000, 20);
    }

    @Test
    void fortyDiamondsInARowAreSummedWithoutWalkingEachPath() {
        List<Hop> hops = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            for (String side : List.of("L" + i, "R" + i)) {
                hops.add(hop(i, side, 0, true));
                hops.add(hop(side, i + 1, 0, true));
            }
        }

        assertThat(of(hops).at("s40"))
                .extracting(Load::attempts, Load::pathAttempts)
                .containsExactly(1L << 40, 1L);
    }

    @Test
    void realAgentsSendEighteenWithoutMarksAndSixWithThem() {
        for (boolean marks : List.of(false, true)) {
            List<Hop> chain = List.of(hop(0, 1, 1, marks), hop(1, 2, 2, marks), hop(2, 3, 2, marks));

            assertThat(of(chain).attempts("s3"))
                    .isEqualTo(marks ? 6 : 18)
                    .isEqualTo(sentByAgents(chain).get("s3"));
        }
    }

    @Test
    void realAgentsSendExactlyTheWorstCaseOnRandomGraphs() {
        for (int seed = 0; seed < 25; seed++) {
            List<Hop> hops = randomGraph(new SplittableRandom(seed), 5, 0.35, 2);
            WorstCase worst = of(hops);

            sentByAgents(hops)
                    .forEach((target, sent) -> assertThat(worst.attempts(target))
                            .as("%s in %s", target, hops)
                            .isEqualTo(sent));
        }
    }

    /** The most that each target is sent, of one request to each service in turn, when every attempt times out. */
    private static Map<String, Long> sentByAgents(List<Hop> hops) {
        Logger log = Logger.getLogger("io.reprise");
        Level level = log.getLevel();
        log.setLevel(Level.OFF);
        Map<String, Reprise> agents = new HashMap<>();
        hops.forEach(hop -> agents.computeIfAbsent(hop.caller(), service -> agent(service, hops)));
        Map<String, Long> most = new HashMap<>();
        for (String entry : agents.keySet()) {
            Map<String, Long> sent = new HashMap<>();
            serve(agents, hops, List.of(entry), Map.of(), sent);
            sent.forEach((target, attempts) -> most.merge(target, attempts, Math::max));
        }
        agents.values().forEach(Reprise::close);
        log.setLevel(level);
        return most;
    }

    private static Reprise agent(String service, List<Hop> hops) {
        RepriseBuilder builder = Reprise.builder()
                .service(service)
                .server((String) null)
                .time(new VirtualTime(), new SplittableRandom(0));
        for (Hop hop : hops) {
            if (hop.caller().equals(service)) {
                builder.policy(
                        hop.target(),
                        policy -> policy.retries(hop.retries())
                                .backoff(Backoff.fixed(Duration.ZERO))
                                .budget(new Budget(10_000, 1)));
            }
        }
        return builder.build();
    }

    private static void serve(
            Map<String, Reprise> agents,
            List<Hop> hops,
            List<String> path,
            Map<String, String> headers,
            Map<String, Long> sent) {
        String service = path.get(path.size() - 1);
        for (Hop hop : hops) {
            if (!hop.caller().equals(service) || path.contains(hop.target())) {
                continue;
            }
            Reprise agent = agents.get(service);
            Chain.Entered request = agent.inbound(headers::get).enter();
            try (request) {
                assertThatThrownBy(() -> agent.target(hop.target()).call(attempt -> {
                            sent.merge(hop.target(), 1L, Long::sum);
                            Map<String, String> marks = new HashMap<>();
                            attempt.writeMarks(marks::put);
                            List<String> longer = Stream.concat(path.stream(), Stream.of(hop.target()))
                                    .toList();
                            serve(agents, hops, longer, hop.marked() ? marks : Map.of(), sent);
                            throw new SocketTimeoutException();
                        }))
                        .isInstanceOf(SocketTimeoutException.class);
            }
        }
    }

    /** Walks every path that meets no service twice, and plays out each attempt on it. */
    private static final class EveryPath {
        /** By target: over all paths, and along the worst. */
        final Map<String, long[]> expected = new HashMap<>();

        private final List<Hop> hops;

        EveryPath(List<Hop> hops) {
            this.hops = hops;
            hops.stream().map(Hop::caller).distinct().forEach(entry -> {
                Map<String, Long> sums = new HashMap<>();
                extend(entry, new ArrayList<>(), sums);
                sums.forEach((target, sum) -> expected.get(target)[0] = Math.max(expected.get(target)[0], sum));
            });
        }

        private void extend(String at, List<Hop> path, Map<String, Long> sums) {
            for (Hop hop : hops) {
                if (hop.caller().equals(at)
                        && !hop.target().equals(at)
                        && path.stream().noneMatch(earlier -> earlier.caller().equals(hop.target()))) {
                    path.add(hop);
                    long attempts = attemptsAlong(path, 0, false);
                    long[] most = expected.computeIfAbsent(hop.target(), first -> new long[2]);
                    most[1] = Math.max(most[1], attempts);
                    sums.merge(hop.target(), attempts, Long::sum);
                    extend(hop.target(), path, sums);
                    path.remove(path.size() - 1);
                }
            }
        }

        static long attemptsAlong(List<Hop> path, int from, boolean underRetry) {
            if (from == path.size()) {
                return 1;
            }
            Hop hop = path.get(from);
            return attemptsAlong(path, from + 1, underRetry && hop.marked())
                    + (underRetry || hop.retries() == 0
                            ? 0
                            : hop.retries() * attemptsAlong(path, from + 1, hop.marked()));
        }
    }
}
