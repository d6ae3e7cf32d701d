package io.reprise.server.agents;

import io.grpc.Status;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import io.reprise.proto.LinkWire;
import io.reprise.proto.v1.LinkProto;
import io.reprise.server.brake.Grant;
import io.reprise.server.cluster.Nodes;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This node's open streams and the agents on them, joined with the other nodes' agents for whoever asks. */
@Singleton
public class Fleet {
    private final Publisher publisher;
    private final RemoteAgents remote;
    private final Nodes nodes;
    private final StreamCaps caps;
    private final Set<AgentStream> streams = ConcurrentHashMap.newKeySet();
    private final Map<String, Map<String, Agent>> byServiceAndInstance = new ConcurrentHashMap<>();

    Fleet(Publisher publisher, RemoteAgents remote, Nodes nodes, StreamCaps caps) {
        this.caps = caps;
        this.remote = remote;
        this.nodes = nodes;
        this.publisher = publisher;
    }

    void start(@Observes StartupEvent start, Loops loops, MeterRegistry metrics) {
        loops.every(Duration.ofSeconds(1), Loop.AGENTS, "Sending heartbeats", this::tick);
        gauge(metrics, "connected", "Agents with an open stream", agent -> true);
        gauge(metrics, "behind", "Connected agents that do not hold the latest snapshot", agent -> !agent.current());
        gauge(metrics, "rejecting", "Connected agents that rejected a snapshot", agent -> agent.rejection() != null);
    }

    private void gauge(MeterRegistry metrics, String name, String description, Predicate<ConnectedAgent> counted) {
        Gauge.builder(
                        "reprise.agents." + name,
                        () -> agents(null).map(Agent::describe).filter(counted).count())
                .description(description)
                .register(metrics);
    }

    /** The agents of one service, or of all if it is null. */
    public List<ConnectedAgent> connected(@Nullable String service) {
        return inAnyOrder(service).sorted(ConnectedAgent.BY_NAME).toList();
    }

    /** The same, for a small part of the cost. */
    public Stream<ConnectedAgent> inAnyOrder(@Nullable String service) {
        return Stream.concat(
                agents(service).map(Agent::describe).filter(own -> !hasMovedAway(own)),
                remote.of(service).map(Presence::agent).filter(told -> !hasMovedHere(told)));
    }

    private boolean hasMovedAway(ConnectedAgent own) {
        Presence told = remote.of(own.service(), own.instance());
        return told != null && told.agent().connectedAt().isAfter(own.connectedAt());
    }

    private boolean hasMovedHere(ConnectedAgent told) {
        Agent own = instancesOf(told.service()).get(told.instance());
        return own != null && !told.connectedAt().isAfter(own.describe().connectedAt());
    }

    /** Null unless the agent is connected and has acknowledged a snapshot. */
    public @Nullable Holding holding(String service, String instance) {
        Presence latest = Stream.concat(
                        Stream.ofNullable(instancesOf(service).get(instance)).map(agent -> agent.presence(true)),
                        Stream.ofNullable(remote.of(service, instance)))
                .reduce(Presence::later)
                .orElse(null);
        return latest == null ? null : latest.holding();
    }

    /** The instances of a service that are connected. */
    public Set<String> instances(String service) {
        return Stream.concat(
                        instancesOf(service).keySet().stream(),
                        remote.of(service).map(presence -> presence.agent().instance()))
                .collect(Collectors.toUnmodifiableSet());
    }

    public boolean isConnected(String service) {
        return !instancesOf(service).isEmpty() || remote.of(service).findAny().isPresent();
    }

    /** How many agents have a stream to one node. */
    public int countOn(String node) {
        return node.equals(nodes.self().id()) ? (int) agents(null).count() : remote.countOn(node);
    }

    /** Sends each of this node's agents its leases, in order, in one message. */
    public void send(List<Grant> grants) {
        Map<Agent, LinkProto.Leases.Builder> owed = new HashMap<>();
        for (Grant grant : grants) {
            LinkProto.Lease lease = LinkWire.write(grant.lease());
            Stream<Agent> holders = grant.instance() == null
                    ? agents(grant.service())
                    : Stream.ofNullable(instancesOf(grant.service()).get(grant.instance()));
            holders.forEach(agent -> owed.computeIfAbsent(agent, first -> LinkProto.Leases.newBuilder())
                    .addLeases(lease));
        }
        owed.forEach((agent, leases) -> agent.send(
                LinkProto.ServerMessage.newBuilder().setLeases(leases).build()));
    }

    /** Returns false if there is no room. */
    boolean open(AgentStream stream) {
        return streams.size() < caps.inAll() && streams.add(stream);
    }

    void closed(AgentStream stream) {
        streams.remove(stream);
    }

    void join(Agent agent) {
        byServiceAndInstance.compute(agent.service(), (service, known) -> {
            Map<String, Agent> instances = known == null ? new ConcurrentHashMap<>() : known;
            Agent earlier = instances.put(agent.instance(), agent);
            if (earlier != null) {
                earlier.disconnect(Status.ABORTED.withDescription("The same instance has connected again."));
            }
            return instances;
        });
        remote.joined(agent);
        publisher.serve(agent);
    }

    void redeclared(Agent agent) {
        publisher.serve(agent);
    }

    void leave(Agent agent) {
        byServiceAndInstance.computeIfPresent(agent.service(), (service, instances) -> {
            instances.remove(agent.instance(), agent);
            return instances.isEmpty() ? null : instances;
        });
        remote.left(agent);
        publisher.leave(agent);
    }

    void tick() {
        streams.forEach(AgentStream::tick);
    }

    private Map<String, Agent> instancesOf(String service) {
        return byServiceAndInstance.getOrDefault(service, Map.of());
    }

    private Stream<Agent> agents(@Nullable String service) {
        return service != null
                ? instancesOf(service).values().stream()
                : byServiceAndInstance.values().stream().flatMap(instances -> instances.values().stream());
    }
}
