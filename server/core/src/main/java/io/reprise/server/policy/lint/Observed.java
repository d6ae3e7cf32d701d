package io.reprise.server.policy.lint;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What is known of the running fleet, with its routes indexed by target so that no run has to search for them. */
public final class Observed {
    public static final Observed NOTHING =
            new Observed(Usage.NONE, Catalog.EMPTY, Declarations.NONE, Set.of(), service -> false);

    private final Usage usage;
    private final Predicate<String> connected;
    private final Set<String> callers = new HashSet<>();
    private final Map<String, Set<String>> callersByTarget = new HashMap<>();

    /**
     * Takes time in proportion to the whole fleet.
     *
     * @param discovered the services that agents have connected as
     * @param connected whether one is connected at the moment of asking
     */
    public Observed(
            Usage usage,
            Catalog stored,
            Declarations declarations,
            Set<String> discovered,
            Predicate<String> connected) {
        this.usage = usage;
        this.connected = connected;
        callers.addAll(stored.services().keySet());
        callers.addAll(discovered);
        callers.addAll(usage.callers());
        for (String caller : callers) {
            Subjects.targetsOf(caller, stored, declarations, usage)
                    .forEach(target -> callersByTarget
                            .computeIfAbsent(target, first -> new HashSet<>())
                            .add(caller));
        }
    }

    /** Whether a service is at either end of any route. */
    public boolean knows(String service) {
        return callers.contains(service) || callersByTarget.containsKey(service);
    }

    Usage usage() {
        return usage;
    }

    boolean isConnected(String service) {
        return connected.test(service);
    }

    Set<String> callers() {
        return callers;
    }

    Set<String> callersOf(String target) {
        return callersByTarget.getOrDefault(target, Set.of());
    }
}
