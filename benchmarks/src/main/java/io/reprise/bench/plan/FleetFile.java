package io.reprise.bench.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/**
 * A generated fleet with ten routes a service: gateways, four tiers of services, then databases and topics. Routes lead
 * to any lower tier and favour a few popular targets. One in a hundred leads sideways or back up, which makes cycles.
 */
final class FleetFile {
    static final int ROUTES_A_SERVICE = 10;

    /** Where each tier starts, as a share of the services. The last holds the databases and topics. */
    private static final double[] TIERS = {0, 0.02, 0.12, 0.32, 0.6, 0.86};

    private static final int LEAVES = TIERS.length - 1;

    private final List<Set<Integer>> targets = new ArrayList<>();
    private final int services;

    FleetFile(int services) {
        this.services = services;
        SplittableRandom random = new SplittableRandom(1);
        for (int service = 0; service < services; service++) {
            targets.add(new TreeSet<>());
        }
        for (int routes = 0; routes < services * ROUTES_A_SERVICE; ) {
            int caller = routes % start(LEAVES);
            int below = start(tierOf(caller) + 1);
            int target = random.nextInt(100) == 0
                    ? random.nextInt(start(1), start(LEAVES))
                    : below + (int) ((services - below) * Math.pow(random.nextDouble(), 2));
            routes += target != caller && targets.get(caller).add(target) ? 1 : 0;
        }
    }

    private int start(int tier) {
        return (int) (TIERS[tier] * services);
    }

    private int tierOf(int service) {
        int tier = LEAVES;
        while (service < start(tier)) {
            tier--;
        }
        return tier;
    }

    /** Every service. Each route takes the given wait, and those that may retry take the given retries. */
    String whole(int retries, int waitMillis) {
        StringBuilder file = new StringBuilder(template(retries)).append("services:\n");
        for (int service = 0; service < services; service++) {
            int tier = tierOf(service);
            String leaf = service % 5 == 0 ? "background" : "database";
            file.append("  s%d:\n    layer: %s\n    hosts: [s%d.prod.svc]\n"
                    .formatted(service, tier == 0 ? "gateway" : tier == LEAVES ? leaf : "service", service));
            file.append(tier == LEAVES ? "" : "    calls:\n");
            for (int target : targets.get(service)) {
                file.append("      s%d:\n        template: house\n        backoff: {base: %dms}\n"
                        .formatted(target, waitMillis));
                if ((service + target) % 10 == 0) {
                    file.append("        operations: {write: {match: {method: POST, path: /items/*}, retries: 0}}\n");
                }
            }
        }
        return file.toString();
    }

    /** The template that every route uses. */
    String template(int retries) {
        return "templates:\n  house: {retries: " + retries + ", attemptTimeout: 2s}\n";
    }

    /** A route near the top, so that much of the fleet lies below it. */
    String oneRoute(int retries) {
        int caller = start(1);
        return "services: {s%d: {calls: {s%d: {retries: %d}}}}\n"
                .formatted(caller, targets.get(caller).iterator().next(), retries);
    }
}
