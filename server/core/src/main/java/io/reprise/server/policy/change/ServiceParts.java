package io.reprise.server.policy.change;

import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.policy.model.ServiceEntry;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A service's entry as the parts that a file replaces one by one: each route, and each of its other keys. A part has
 * the key that {@link Fields} gives it.
 */
final class ServiceParts {
    static final String CALLS = Fields.STEP + "calls";
    static final String DEFAULTS = Fields.STEP + "defaults";
    private static final String LAYER = Fields.STEP + "layer";
    private static final String HOSTS = Fields.STEP + "hosts";
    private static final String EXTERNAL = Fields.STEP + "external";
    private static final String AS_TARGET = Fields.STEP + "asTarget";
    private static final String ROUTE = CALLS + Fields.STEP;

    /** Every part but the routes. */
    static final List<String> KEYS = List.of(LAYER, HOSTS, EXTERNAL, AS_TARGET, DEFAULTS);

    private ServiceParts() {}

    /** The parts that an entry has. */
    static Set<String> of(ServiceEntry entry) {
        Set<String> parts = new LinkedHashSet<>();
        KEYS.stream()
                .filter(key -> !merge(ServiceEntry.EMPTY, entry, key::equals).equals(ServiceEntry.EMPTY))
                .forEach(parts::add);
        entry.allCalls().keySet().forEach(target -> parts.add(ROUTE + target));
        return parts;
    }

    static boolean isRoute(String part) {
        return part.startsWith(ROUTE);
    }

    /** The part that a value lies in. */
    static String holding(String key) {
        int end = key.indexOf(Fields.STEP, isRoute(key) ? ROUTE.length() : 1);
        return end < 0 ? key : key.substring(0, end);
    }

    /** The stored entry, with each {@code taken} part as the written one has it, or lacks it. */
    static ServiceEntry merge(ServiceEntry stored, ServiceEntry written, Predicate<String> taken) {
        Function<String, ServiceEntry> from = part -> taken.test(part) ? written : stored;
        Map<String, RouteEntry> calls = new HashMap<>(stored.allCalls());
        calls.keySet().removeIf(target -> taken.test(ROUTE + target));
        written.allCalls().forEach((target, route) -> {
            if (taken.test(ROUTE + target)) {
                calls.put(target, route);
            }
        });
        return new ServiceEntry(
                from.apply(LAYER).layer(),
                from.apply(HOSTS).hosts(),
                from.apply(EXTERNAL).external(),
                from.apply(AS_TARGET).asTarget(),
                from.apply(DEFAULTS).defaults(),
                calls);
    }
}
