package io.reprise.server.brakes;

import io.quarkus.runtime.StartupEvent;
import io.reprise.server.brake.Brake;
import io.reprise.server.brake.BrakeStatus;
import io.reprise.server.cluster.Codec;
import io.reprise.server.cluster.Feed;
import io.reprise.server.cluster.Leadership;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The brake's state as the leader has it. For a target that has had no verdict lately, this node's own is the same. */
@Singleton
public class Verdicts {
    /** How long the leader goes on telling of a target after its verdict. Other nodes' brakes have let go by then. */
    private static final Duration TOLD_FOR = Duration.ofMinutes(2);

    /** After this there is no leader, and the leases have run out. */
    private static final Duration BELIEVED_FOR = Duration.ofSeconds(5);

    private final Brake brake;
    private final Leadership leadership;
    private final Clock clock;
    private final Feed.Channel<Told> channel;
    private final Map<String, Instant> lastVerdicts = new HashMap<>();
    private volatile Told told = Told.NOTHING;
    private long toldNanos = System.nanoTime();

    Verdicts(Brake brake, Leadership leadership, Feed feed, Clock clock) {
        this.brake = brake;
        this.leadership = leadership;
        this.clock = clock;
        channel = feed.open("verdicts", Codec.json(Told.class), (news, origin) -> told = origin.leads() ? news : told);
    }

    record Told(Instant at, List<BrakeStatus> verdicts, Map<String, List<BrakeStatus>> byTarget) {
        static final Told NOTHING = new Told(Instant.EPOCH, List.of(), Map.of());
    }

    void start(@Observes StartupEvent start, Feed feed) {
        feed.beforeEachBatch(this::tell);
    }

    /** See {@link Brake#verdicts}. */
    public List<BrakeStatus> verdicts() {
        return leadership.leads() ? brake.verdicts() : leaders().verdicts();
    }

    /** See {@link Brake#statusOf}. */
    public List<BrakeStatus> statusOf(String target) {
        List<BrakeStatus> leaders =
                leadership.leads() ? null : leaders().byTarget().get(target);
        return leaders != null ? leaders : brake.statusOf(target);
    }

    private Told leaders() {
        Told latest = told;
        return latest.at().plus(BELIEVED_FOR).isAfter(clock.instant()) ? latest : Told.NOTHING;
    }

    private void tell() {
        if (!leadership.leads() || System.nanoTime() - toldNanos < Brake.TICK.toNanos()) {
            return;
        }
        toldNanos = System.nanoTime();
        Instant now = clock.instant();
        List<BrakeStatus> verdicts = brake.verdicts();
        verdicts.forEach(status -> lastVerdicts.put(status.target(), now));
        lastVerdicts.values().removeIf(at -> at.plus(TOLD_FOR).isBefore(now));
        channel.publish(new Told(
                now,
                verdicts,
                lastVerdicts.keySet().stream().collect(Collectors.toMap(target -> target, brake::statusOf))));
    }
}
