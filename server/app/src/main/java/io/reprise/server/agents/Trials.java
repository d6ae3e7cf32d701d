package io.reprise.server.agents;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Reach;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The trials in force, at most one a service. Changing one has that service's snapshots picked again. */
@Singleton
public class Trials {
    private final Map<String, Trial> byService = new ConcurrentHashMap<>();
    private final Event<Reach> changed;

    Trials(Event<Reach> changed) {
        this.changed = changed;
    }

    public void put(Trial trial) {
        byService.put(trial.service(), trial);
        announce(trial.service());
    }

    public void remove(String service) {
        byService.remove(service);
        announce(service);
    }

    /** The canaries' ids, by service. */
    Map<String, Long> canaries() {
        return byService.values().stream().collect(Collectors.toMap(Trial::service, Trial::canary));
    }

    @Nullable
    Trial of(Agent agent, Catalog catalog) {
        Trial trial = byService.get(agent.service());
        return trial != null && trial.members().contains(agent.instance()) && !trial.isOvertakenIn(catalog)
                ? trial
                : null;
    }

    private void announce(String service) {
        changed.fire(new Reach(false, Set.of(service), Set.of()));
    }
}
