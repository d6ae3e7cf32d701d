package io.reprise.server.agents;

import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Reach;
import io.reprise.snapshot.Snapshot;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each agent offered the snapshot it should hold. Its methods may be called from any thread, and only queue work
 * for the agents' loop. An agent or a service waits in that queue at most once, so a burst of changes costs one pass.
 */
@Singleton
class Publisher {
    /** How many offers may outlive their agents before a service's are picked afresh. */
    private static final int SPARE_OFFERS = 16;

    private final Policies policies;
    private final Discovery discovery;
    private final Trials trials;
    private final Loops loops;
    private final Clock clock;
    private final Set<Object> queued = ConcurrentHashMap.newKeySet();
    private final Map<String, Audience> audiences = new HashMap<>();
    private EncodedDirectory directory = EncodedDirectory.EMPTY;

    Publisher(Policies policies, Discovery discovery, Trials trials, Loops loops, Clock clock) {
        this.policies = policies;
        this.discovery = discovery;
        this.trials = trials;
        this.loops = loops;
        this.clock = clock;
    }

    /** An agent has said hello, or declared more. */
    void serve(Agent agent) {
        queueOnce(agent, () -> {
            Audience audience = audiences.computeIfAbsent(agent.service(), Audience::new);
            audience.agents.add(agent);
            if (discovery.learn(agent.service(), agent.declared())
                    || audience.offers.size() > audience.agents.size() + SPARE_OFFERS) {
                refresh(audience);
            } else {
                offer(audience, agent);
            }
        });
    }

    void leave(Agent agent) {
        loops.soon(
                Loop.AGENTS,
                () -> audiences.computeIfPresent(agent.service(), (service, audience) -> {
                    audience.agents.remove(agent);
                    return audience.agents.isEmpty() ? null : audience;
                }));
    }

    /** Forgets what was discovered of a service, but for what its connected agents still declare. */
    void rediscover(String service) {
        discovery.forget(service);
        reread(new Discovery.Reread(service));
    }

    void reread(@Observes Discovery.Reread reread) {
        loops.soon(Loop.AGENTS, () -> {
            Audience audience = audiences.get(reread.service());
            if (audience != null) {
                audience.agents.forEach(agent -> discovery.fillIn(audience.service, agent.declared()));
                refresh(audience);
            }
        });
    }

    void changed(@Observes Reach reach) {
        loops.soon(Loop.AGENTS, () -> {
            boolean namesItsServices = !reach.everyone() && reach.targets().isEmpty();
            for (String service : namesItsServices ? reach.services() : audiences.keySet()) {
                Audience audience = audiences.get(service);
                if (audience != null
                        && audience.offers.values().stream()
                                .anyMatch(offer -> reach.affects(service, offer.targets()))) {
                    refresh(audience);
                }
            }
        });
    }

    private void refresh(Audience audience) {
        audience.offers.clear();
        queueOnce(audience, () -> audience.agents.forEach(agent -> offer(audience, agent)));
    }

    private void offer(Audience audience, Agent agent) {
        Declared discovered = discovery.of(audience.service);
        Catalog catalog = policies.catalog();
        Trial trial = trials.of(agent, catalog);
        Need need = new Need(agent.declared().beyond(discovered), trial == null ? null : Long.valueOf(trial.canary()));
        Offer offer = audience.offers.computeIfAbsent(need, first -> {
            Declared all = need.own().over(discovered, Integer.MAX_VALUE);
            Snapshot snapshot = policies.snapshot(
                    trial == null ? catalog : trial.over(catalog),
                    audience.service,
                    all.layer(),
                    all.targets().values());
            directory = directory.orThatOf(snapshot);
            return Offer.of(snapshot, directory, catalog.revision(), need.canary());
        });
        agent.offer(offer, clock.instant());
    }

    private void queueOnce(Object subject, Runnable task) {
        if (queued.add(subject)) {
            loops.soon(Loop.AGENTS, () -> {
                queued.remove(subject);
                task.run();
            });
        }
    }

    /** What an agent declares beyond what is discovered, which for most is nothing, and the canary that it is in. */
    private record Need(Declared own, @Nullable Long canary) {}

    /** A service's connected agents. */
    private static final class Audience {
        final String service;
        final Set<Agent> agents = new HashSet<>();

        final Map<Need, Offer> offers = new HashMap<>();

        Audience(String service) {
            this.service = service;
        }
    }
}
