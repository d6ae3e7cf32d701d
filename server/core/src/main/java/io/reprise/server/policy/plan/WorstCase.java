package io.reprise.server.policy.plan;

import io.reprise.server.policy.plan.CallGraph.Arc;
import io.reprise.server.traffic.RouteId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The most attempts that one request can send each service.
 *
 * <p>Of the requests that reach a service, only the <em>fresh</em> ones are retried: those with no mark that it honours.
 * A route with r retries sends on all of them plus r for each fresh one. If it is marked, the fresh stay as many, so
 * retries add up along the chain. If not, all are fresh again, so they multiply.
 */
final class WorstCase {
    /** Far beyond any real load, and still exact in a double and in JSON. */
    static final double MOST = 1e15;

    private static final int MOST_HOPS_SHOWN = 20;
    private static final int MOST_CHAINS_AT_A_POINT = 32;

    private final CallGraph graph;
    private final @Nullable Hop[] hops;

    /** By service: how a chain starts there. */
    private final Chain[] starts;

    private final @Nullable Chain[] worst;
    private final double[] overAllPaths;
    private final int[] overAllPathsFrom;
    private final BitSet inexact;

    /** The graph may have routes that {@code routes} lacks. Two sides of a change share one, and so the same cuts. */
    WorstCase(CallGraph graph, Map<RouteId, Hop> routes) {
        this.graph = graph;
        int services = graph.services().size();
        hops = new Hop[graph.routes().size()];
        starts = new Chain[services];
        worst = new Chain[services];
        overAllPaths = new double[services];
        overAllPathsFrom = new int[services];
        inexact = graph.beyondCuts();

        Arrays.setAll(starts, service -> new Chain(1, 1, service, null, null));
        for (int route = 0; route < hops.length; route++) {
            Hop hop = routes.get(graph.routes().get(route));
            if (hop != null && hop.background()) {
                startInBackground(hop);
            } else {
                hops[route] = hop;
            }
        }
        followPaths();
        sumPaths();
    }

    /** Each run of background work is fresh, and repeats the calls that its caller or its target makes. */
    private void startInBackground(Hop hop) {
        int runs = 1 + hop.retries();
        int target = graph.number(hop.target());
        consider(new Chain(runs, runs, target, hop, null));
        for (int service : new int[] {graph.number(hop.caller()), target}) {
            if (runs > starts[service].total) {
                starts[service] = new Chain(runs, runs, service, hop, null);
            }
        }
    }

    /** More fresh requests may overtake more requests further down, so a point keeps each chain that leads in either. */
    private void followPaths() {
        List<List<Chain>> chains = new ArrayList<>();
        for (int point = 0; point < graph.points(); point++) {
            chains.add(new ArrayList<>(point < starts.length ? List.of(starts[point]) : List.of()));
        }
        boolean dropped = false;
        for (Arc arc : graph.arcs()) {
            Hop hop = arc.route() == CallGraph.NO_ROUTE ? null : hops[arc.route()];
            for (Chain chain : chains.get(arc.from())) {
                if (hop != null) {
                    Chain longer = chain.through(hop, arc.service());
                    consider(longer);
                    dropped |= keep(chains.get(arc.to()), longer);
                } else if (arc.route() == CallGraph.NO_ROUTE) {
                    dropped |= keep(chains.get(arc.to()), chain);
                }
            }
        }
        for (Arc arc : graph.cut()) {
            Hop hop = hops[arc.route()];
            for (Chain chain : chains.get(arc.from())) {
                if (hop != null && !chain.meets(arc.service())) {
                    consider(chain.through(hop, arc.service()));
                }
            }
        }
        if (dropped) {
            inexact.set(0, starts.length);
        }
    }

    private void consider(Chain chain) {
        Chain known = worst[chain.service];
        if (known == null || chain.total > known.total) {
            worst[chain.service] = chain;
        }
    }

    /** Returns whether a chain that might have mattered had to be dropped. */
    private static boolean keep(List<Chain> chains, Chain chain) {
        for (Chain other : chains) {
            if (other.matches(chain)) {
                return false;
            }
        }
        chains.removeIf(chain::matches);
        chains.add(chain);
        return chains.size() > MOST_CHAINS_AT_A_POINT
                && chains.remove(Collections.min(chains, Comparator.comparingDouble(each -> each.total)));
    }

    private void sumPaths() {
        Arc[] arcs = graph.arcs().stream()
                .filter(arc -> arc.route() == CallGraph.NO_ROUTE || hops[arc.route()] != null)
                .toArray(Arc[]::new);
        BitSet called = new BitSet();
        Arrays.stream(arcs).forEach(arc -> called.set(arc.to()));
        for (Chain start : starts) {
            // A request to its caller does all that one to a service does, and more.
            if (start.total > 1 || !called.get(start.service)) {
                sumPathsFrom(start, arcs);
            }
        }
    }

    private void sumPathsFrom(Chain start, Arc[] arcs) {
        double[] fresh = new double[graph.points()];
        double[] total = new double[graph.points()];
        double[] arrived = new double[starts.length];
        fresh[start.service] = start.fresh;
        total[start.service] = start.total;
        for (Arc arc : arcs) {
            double sent = total[arc.from()];
            if (sent == 0) {
                continue;
            }
            double sentFresh = fresh[arc.from()];
            Hop hop = arc.route() == CallGraph.NO_ROUTE ? null : hops[arc.route()];
            if (hop != null) {
                sent = sentOn(hop, sentFresh, sent);
                sentFresh = hop.marked() ? sentFresh : sent;
                arrived[arc.service()] += sent;
            }
            fresh[arc.to()] = Math.min(MOST, fresh[arc.to()] + sentFresh);
            total[arc.to()] = Math.min(MOST, total[arc.to()] + sent);
        }
        for (int service = 0; service < arrived.length; service++) {
            if (arrived[service] > overAllPaths[service]) {
                overAllPaths[service] = arrived[service];
                overAllPathsFrom[service] = start.service;
            }
        }
    }

    private static double sentOn(Hop hop, double fresh, double total) {
        return Math.min(MOST, total + fresh * hop.retries());
    }

    /** Over all paths; 0 if no route leads to the service. */
    long attempts(String service) {
        return (long) Math.min(MOST, Math.max((double) pathAttempts(service), overAllPaths[graph.number(service)]));
    }

    /** Along the worst path; 0 if no route leads to the service. */
    long pathAttempts(String service) {
        Chain chain = worst[graph.number(service)];
        return chain == null ? 0 : (long) chain.total;
    }

    @Nullable
    Load at(String service) {
        int number = graph.number(service);
        Chain last = worst[number];
        if (last == null) {
            return null;
        }
        List<Hop> path = new ArrayList<>();
        for (Chain chain = last; chain != null; chain = chain.previous) {
            if (chain.hop != null) {
                path.add(chain.hop);
            }
        }
        Collections.reverse(path);
        return new Load(
                attempts(service),
                overAllPaths[number] > last.total
                        ? graph.services().get(overAllPathsFrom[number])
                        : path.get(0).caller(),
                pathAttempts(service),
                path.size(),
                List.copyOf(path.subList(Math.max(0, path.size() - MOST_HOPS_SHOWN), path.size())),
                !inexact.get(number));
    }

    /** The requests that reach a service along one path. Not a record, whose equality would recurse along the path. */
    private static final class Chain {
        final double fresh;
        final double total;
        final int service;
        final @Nullable Hop hop;
        final @Nullable Chain previous;

        Chain(double fresh, double total, int service, @Nullable Hop hop, @Nullable Chain previous) {
            this.fresh = fresh;
            this.total = total;
            this.service = service;
            this.hop = hop;
            this.previous = previous;
        }

        Chain through(Hop next, int target) {
            double sent = sentOn(next, fresh, total);
            return new Chain(next.marked() ? fresh : sent, sent, target, next, this);
        }

        /** Whether it sends at least as much as another would, wherever they go from here. */
        boolean matches(Chain other) {
            return fresh >= other.fresh && total >= other.total;
        }

        boolean meets(int other) {
            Chain chain = this;
            while (chain != null && chain.service != other) {
                chain = chain.previous;
            }
            return chain != null;
        }
    }
}
