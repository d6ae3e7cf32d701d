package io.reprise.server.cluster;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The nodes that are writing to the feed. */
@Singleton
public class Nodes {
    /** Measured against the newest batch, so that no node seems gone while it is the database that is away. */
    private static final Duration GONE_AFTER = Duration.ofSeconds(5);

    private volatile Member self;
    private final Feed.Channel<Member> channel;
    private final Map<String, Seen> others = new ConcurrentHashMap<>();
    private volatile Instant newest = Instant.EPOCH;

    Nodes(ThisNode node, Feed feed) {
        self = new Member(node.id, node.address, Instant.EPOCH, false);
        channel = feed.open("nodes", Codec.json(Member.class), this::read);
    }

    /** What a node says of itself in each batch. It is {@code leaving} in the last. */
    public record Member(String id, String address, Instant startedAt, boolean leaving) {}

    void start(@Observes StartupEvent start, Feed feed, Clock clock) {
        // The gRPC service has this bean made before the clock has been set from the database.
        self = new Member(self.id(), self.address(), clock.instant(), false);
        feed.beforeEachBatch(() -> channel.publish(self));
    }

    void stop(@Observes @Priority(2) ShutdownEvent shutdown) {
        self = new Member(self.id(), self.address(), self.startedAt(), true);
    }

    public Member self() {
        return self;
    }

    /** This one too, the oldest first. */
    public List<Member> all() {
        return Stream.concat(Stream.of(self), others.values().stream().map(Seen::member))
                .sorted(Comparator.comparing(Member::startedAt).thenComparing(Member::id))
                .toList();
    }

    /** Whether another node is still heard from. */
    public boolean isUp(String id) {
        return others.containsKey(id);
    }

    private void read(Member member, Origin origin) {
        newest = origin.writtenAt();
        if (member.leaving()) {
            others.remove(member.id());
        } else if (!origin.own()) {
            others.put(member.id(), new Seen(member, origin.writtenAt()));
        }
        others.values()
                .removeIf(seen -> Duration.between(seen.at(), newest).abs().compareTo(GONE_AFTER) > 0);
    }

    private record Seen(Member member, Instant at) {}
}
