package io.reprise.server.policy.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;

/** Orders the nodes of a graph that may have cycles. Nothing here recurses, since a chain may be as long as the fleet. */
final class Cycles {
    private final int[][] targets;
    private final int[][] callers;

    /** Takes each node's targets and its callers. */
    Cycles(int[][] targets, int[][] callers) {
        this.targets = targets;
        this.callers = callers;
    }

    /** The groups of nodes that all reach one another, callers before their targets (Kosaraju's method). */
    List<List<Integer>> groups() {
        Deque<Integer> finished = new ArrayDeque<>();
        int[] explored = new int[targets.length];
        for (int node = 0; node < targets.length; node++) {
            walk(node, targets, explored, finished::push);
        }
        List<List<Integer>> groups = new ArrayList<>();
        Arrays.fill(explored, 0);
        for (int node : finished) {
            List<Integer> group = new ArrayList<>();
            walk(node, callers, explored, group::add);
            if (!group.isEmpty()) {
                groups.add(group);
            }
        }
        return groups;
    }

    /** Depth first. For each node, {@code explored} is 0 until it is met, then 1 more than the edges followed from it. */
    private static void walk(int start, int[][] edges, int[] explored, IntConsumer finish) {
        Deque<Integer> path = new ArrayDeque<>();
        if (explored[start] == 0) {
            explored[start] = 1;
            path.push(start);
        }
        while (!path.isEmpty()) {
            int node = path.element();
            if (explored[node] > edges[node].length) {
                finish.accept(path.pop());
            } else {
                int next = edges[node][explored[node]++ - 1];
                if (explored[next] == 0) {
                    explored[next] = 1;
                    path.push(next);
                }
            }
        }
    }

    /**
     * Lines a group up so that few of its edges point backwards: next comes a node that none of the rest calls, or else
     * the one with the most targets for its callers among them.
     */
    List<Integer> lineUp(List<Integer> group) {
        Set<Integer> left = new HashSet<>(group);
        int[] in = new int[targets.length];
        int[] out = new int[targets.length];
        for (int node : group) {
            in[node] = (int) Arrays.stream(callers[node]).filter(left::contains).count();
            out[node] =
                    (int) Arrays.stream(targets[node]).filter(left::contains).count();
        }
        NavigableSet<Integer> queue = new TreeSet<>(
                Comparator.<Integer>comparingDouble(node -> in[node] == 0 ? -1 : in[node] / (out[node] + 0.5))
                        .thenComparing(Comparator.naturalOrder()));
        queue.addAll(group);
        List<Integer> order = new ArrayList<>();
        for (Integer node = queue.pollFirst(); node != null; node = queue.pollFirst()) {
            order.add(node);
            countDown(queue, targets[node], in);
            countDown(queue, callers[node], out);
        }
        return order;
    }

    private static void countDown(Set<Integer> queue, int[] neighbours, int[] counts) {
        for (int node : neighbours) {
            if (queue.remove(node)) {
                counts[node]--;
                queue.add(node);
            }
        }
    }
}
