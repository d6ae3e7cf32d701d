package io.reprise.bench.ui;

import io.reprise.policy.Layer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A made-up fleet in all four layers, with cycles and a few targets that many call. Always the same one. */
final class LargeFleet {
    private static final int SERVICES = 500;
    private static final int ROUTES = 5_000;

    private static final List<String> TEAMS = List.of(
            ("orders inventory payments accounts billing cart catalog delivery fraud identity ledger loyalty mail media"
                            + " pricing returns reviews search support tax")
                    .split(" "));
    private static final List<String> PARTS = List.of(
            "admin api audit cache config export feed history import index quotes reports rules stats sync worker"
                    .split(" "));

    final Map<String, Layer> layers = new LinkedHashMap<>();
    final Map<String, Set<String>> targets = new TreeMap<>();

    LargeFleet() {
        // The demo's names, so that one address serves for a page in both.
        TEAMS.forEach(team -> layers.put(team, Layer.SERVICE));
        layers.put("edge", Layer.GATEWAY);
        for (String team : TEAMS) {
            layers.put(team + "-gateway", Layer.GATEWAY);
            PARTS.forEach(part -> layers.put(team + "-" + part, Layer.SERVICE));
            List.of("-db", "-replica", "-archive").forEach(store -> layers.put(team + store, Layer.DATABASE));
            List.of("-events", "-jobs").forEach(queue -> layers.put(team + queue, Layer.BACKGROUND));
        }
        for (int i = 0; layers.size() < SERVICES; i++) {
            layers.put(TEAMS.get(i % TEAMS.size()) + "-v" + (2 + i / TEAMS.size()), Layer.SERVICE);
        }
        connect(new Random(1));
    }

    private void connect(Random random) {
        List<String> callers = new ArrayList<>(layers.keySet());
        callers.removeIf(name -> layers.get(name) == Layer.DATABASE || layers.get(name) == Layer.BACKGROUND);
        List<String> called = new ArrayList<>(layers.keySet());
        called.removeIf(name -> layers.get(name) == Layer.GATEWAY);
        add("edge", "orders");
        add("orders", "inventory");
        add("orders", "payments");
        for (int routes = 3; routes < ROUTES; ) {
            String caller = callers.get(random.nextInt(callers.size()));
            // Skewed towards the front of the list, which makes hubs.
            String target = called.get((int) (Math.pow(random.nextDouble(), 1.5) * called.size()));
            if (!caller.equals(target) && add(caller, target)) {
                routes++;
            }
        }
    }

    private boolean add(String caller, String target) {
        return targets.computeIfAbsent(caller, name -> new TreeSet<>()).add(target);
    }

    /** Every route is written. Those to the target named have a breaker. */
    String policyFile(String broken, int firstWaitMillis) {
        StringBuilder file = new StringBuilder("services:\n");
        layers.forEach((name, layer) -> file.append("  %s: {layer: %s, calls: {%s}}\n"
                .formatted(
                        name,
                        layer.name().toLowerCase(Locale.ROOT),
                        targets.getOrDefault(name, Set.of()).stream()
                                .map(target -> target
                                        + (target.equals(broken)
                                                ? ": {template: rpc}"
                                                : ": {backoff: {base: " + firstWaitMillis + "ms}}"))
                                .collect(Collectors.joining(", ")))));
        return file.toString();
    }
}
