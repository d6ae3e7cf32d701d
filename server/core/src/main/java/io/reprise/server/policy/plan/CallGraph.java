package io.reprise.server.policy.plan;

import static java.util.Objects.requireNonNull;

import io.reprise.server.traffic.RouteId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * The call graph with its cycles unrolled, so that one pass over its arcs follows every path that meets no service
 * twice. Counting such paths is exponential in general, so a group of cycles with too many is not unrolled but lined up,
 * and its few backward routes are cut.
 *
 * <p>Its points are numbered, and the first are the services themselves: where calls arrive, and where chains start.
 */
final class CallGraph {
    /** The route of an arc that only joins two points of one service. */
    static final int NO_ROUTE = -1;

    private static final int MOST_PATHS_IN_A_GROUP = 10_000;
    private static final int MOST_PATHS = 50_000;

    private final List<String> services;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<RouteId> routes;
    private final List<List<Arc>> leaving = new ArrayList<>();
    private final List<Arc> arcs = new ArrayList<>();
    private final List<Arc> cut = new ArrayList<>();
    private int points;
    private int pathsLeft = MOST_PATHS;

    /** Background routes start chains and continue none, so only those that are ever {@code chained} become arcs. */
    CallGraph(Collection<RouteId> all, Predicate<RouteId> chained) {
        routes = all.stream()
                .sorted(Comparator.comparing(RouteId::caller).thenComparing(RouteId::target))
                .toList();
        services = routes.stream()
                .flatMap(route -> Stream.of(route.caller(), route.target()))
                .distinct()
                .sorted()
                .toList();
        List<List<Arc>> arriving = new ArrayList<>();
        for (String service : services) {
            numbers.put(service, points++);
            leaving.add(new ArrayList<>());
            arriving.add(new ArrayList<>());
        }
        for (int i = 0; i < routes.size(); i++) {
            RouteId route = routes.get(i);
            int target = number(route.target());
            Arc arc = new Arc(number(route.caller()), target, i, target);
            if (arc.from != target && chained.test(route)) {
                leaving.get(arc.from).add(arc);
                arriving.get(target).add(arc);
            }
        }
        Cycles cycles = new Cycles(ends(leaving, Arc::to), ends(arriving, Arc::from));
        for (List<Integer> group : cycles.groups()) {
            if (group.size() == 1) {
                arcs.addAll(leaving.get(group.get(0)));
            } else if (group.size() > Long.SIZE || !unroll(group)) {
                lineUp(cycles.lineUp(group));
            }
        }
    }

    private static int[][] ends(List<List<Arc>> byService, ToIntFunction<Arc> end) {
        return byService.stream()
                .map(each -> each.stream().mapToInt(end).toArray())
                .toArray(int[][]::new);
    }

    /** Gives every path within a group a point of its own. Changes nothing, and says so, if there are too many. */
    private boolean unroll(List<Integer> group) {
        int firstArc = arcs.size();
        int exits = points;
        points += group.size();
        int mostPoints = points + Math.min(pathsLeft, MOST_PATHS_IN_A_GROUP);
        List<List<Arc>> within = group.stream()
                .map(service -> leaving.get(service).stream()
                        .filter(arc -> group.contains(arc.to))
                        .toList())
                .toList();
        Deque<Walk> walks = new ArrayDeque<>();
        for (int member = 0; member < group.size(); member++) {
            walks.add(new Walk(group.get(member), member, 1L << member));
        }
        while (!walks.isEmpty() && points <= mostPoints) {
            Walk walk = walks.remove();
            arcs.add(new Arc(walk.point, exits + walk.member, NO_ROUTE, group.get(walk.member)));
            for (Arc arc : within.get(walk.member)) {
                int next = group.indexOf(arc.to);
                if ((walk.met & (1L << next)) == 0) {
                    arcs.add(new Arc(walk.point, points, arc.route, arc.service));
                    walks.add(new Walk(points++, next, walk.met | (1L << next)));
                }
            }
        }
        if (points > mostPoints) {
            arcs.subList(firstArc, arcs.size()).clear();
            points = exits;
            return false;
        }
        pathsLeft -= points - exits - group.size();
        for (int member = 0; member < group.size(); member++) {
            for (Arc arc : leaving.get(group.get(member))) {
                if (!group.contains(arc.to)) {
                    arcs.add(new Arc(exits + member, arc.to, arc.route, arc.service));
                }
            }
        }
        return true;
    }

    private void lineUp(List<Integer> order) {
        BitSet passed = new BitSet();
        for (int service : order) {
            passed.set(service);
            leaving.get(service).forEach(arc -> (passed.get(arc.to) ? cut : arcs).add(arc));
        }
    }

    List<String> services() {
        return services;
    }

    int number(String service) {
        return requireNonNull(numbers.get(service));
    }

    List<RouteId> routes() {
        return routes;
    }

    int points() {
        return points;
    }

    /** Every arc into a point comes before any arc out of it. */
    List<Arc> arcs() {
        return arcs;
    }

    /** The routes that no path goes on from, each between the points of its two services. */
    List<Arc> cut() {
        return cut;
    }

    /** The services that a path through a cut route could reach. */
    BitSet beyondCuts() {
        BitSet reached = new BitSet();
        Deque<Arc> next = new ArrayDeque<>(cut);
        while (!next.isEmpty()) {
            int service = next.remove().service;
            if (!reached.get(service)) {
                reached.set(service);
                next.addAll(leaving.get(service));
            }
        }
        return reached;
    }

    /**
     * A step from one point to another.
     *
     * @param route its place in {@link #routes()}
     * @param service the one it arrives at
     */
    record Arc(int from, int to, int route, int service) {}

    /** A path within a group: its point, the member it ends at, and a bit for each member on it. */
    private record Walk(int point, int member, long met) {}
}
