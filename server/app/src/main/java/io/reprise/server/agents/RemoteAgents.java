package io.reprise.server.agents;

import io.reprise.server.cluster.Codec;
import io.reprise.server.cluster.Feed;
import io.reprise.server.cluster.Nodes;
import io.reprise.server.cluster.Origin;
import io.reprise.server.traffic.Traffic;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the other nodes of this one's agents, and holds what they say of theirs. On H2 it stays empty. */
@Singleton
class RemoteAgents {
    /** Changes are told at once. All the rest is repeated this often, so that a lost item is made good. */
    private static final Duration ROLL_CALL = Duration.ofSeconds(5);

    private static final Duration FORGOTTEN_AFTER = ROLL_CALL.multipliedBy(4);

    private final Feed feed;
    private final Nodes nodes;
    private final Traffic traffic;
    private final Feed.Channel<Roll> channel;
    private final Set<Agent> own = ConcurrentHashMap.newKeySet();
    private final Set<Agent> untold = ConcurrentHashMap.newKeySet();
    private final Map<String, Map<String, Told>> byServiceAndInstance = new ConcurrentHashMap<>();
    private long calledNanos = System.nanoTime();
    private Instant sweptAt = Instant.EPOCH;

    RemoteAgents(Feed feed, Nodes nodes, Traffic traffic) {
        this.feed = feed;
        this.nodes = nodes;
        this.traffic = traffic;
        channel = feed.open("agents", Codec.json(Roll.class), this::read);
        feed.beforeEachBatch(this::tell);
    }

    record Roll(List<Presence> agents) {}

    void joined(Agent agent) {
        if (feed.isShared()) {
            own.add(agent);
            agent.whenChanged(() -> changed(agent));
            changed(agent);
        }
    }

    void left(Agent agent) {
        if (own.remove(agent)) {
            changed(agent);
        }
    }

    /** Those of one service, or of all if it is null. */
    Stream<Presence> of(@Nullable String service) {
        return told(service).map(Told::presence);
    }

    @Nullable
    Presence of(String service, String instance) {
        Told told = instancesOf(service).get(instance);
        return told != null && nodes.isUp(told.node()) ? told.presence() : null;
    }

    int countOn(String node) {
        return (int) told(null).filter(told -> told.node().equals(node)).count();
    }

    private Stream<Told> told(@Nullable String service) {
        return (service == null ? byServiceAndInstance.values().stream() : Stream.of(instancesOf(service)))
                .flatMap(instances -> instances.values().stream())
                .filter(told -> nodes.isUp(told.node()));
    }

    private Map<String, Told> instancesOf(String service) {
        return byServiceAndInstance.getOrDefault(service, Map.of());
    }

    private void changed(Agent agent) {
        untold.add(agent);
        feed.flush();
    }

    private void tell() {
        if (System.nanoTime() - calledNanos >= ROLL_CALL.toNanos()) {
            calledNanos = System.nanoTime();
            untold.addAll(own);
        }
        List<Presence> agents = new ArrayList<>();
        for (Agent agent : List.copyOf(untold)) {
            untold.remove(agent);
            agents.add(agent.presence(own.contains(agent)));
        }
        if (!agents.isEmpty()) {
            // A stream's end comes before the start of the one that replaced it.
            agents.sort(Comparator.comparing(Presence::open));
            channel.publish(new Roll(agents));
        }
    }

    private void read(Roll roll, Origin origin) {
        if (!origin.own()) {
            roll.agents().forEach(presence -> note(new Told(presence, origin.node(), origin.writtenAt())));
        }
        if (Duration.between(sweptAt, origin.writtenAt()).abs().compareTo(ROLL_CALL) >= 0) {
            sweptAt = origin.writtenAt();
            byServiceAndInstance.values().removeIf(instances -> {
                instances
                        .values()
                        .removeIf(told -> told.at().plus(FORGOTTEN_AFTER).isBefore(sweptAt));
                return instances.isEmpty();
            });
        }
    }

    private void note(Told news) {
        ConnectedAgent agent = news.presence().agent();
        traffic.connected(agent.service(), agent.instance(), agent.host());
        byServiceAndInstance
                .computeIfAbsent(agent.service(), first -> new ConcurrentHashMap<>())
                .compute(agent.instance(), (instance, known) -> {
                    boolean outdated = known != null
                            && nodes.isUp(known.node())
                            && known.presence().agent().connectedAt().isAfter(agent.connectedAt());
                    return outdated ? known : news.presence().open() ? news : null;
                });
    }

    private record Told(Presence presence, String node, Instant at) {}
}
