package io.reprise.server.telemetry;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.reprise.proto.SampleWire;
import io.reprise.proto.v1.TelemetryProto;
import io.reprise.server.cluster.Codec;
import io.reprise.server.cluster.Feed;
import io.reprise.server.cluster.Origin;
import io.reprise.server.history.Archive;
import io.reprise.server.traffic.Report;
import io.reprise.server.traffic.Traffic;
import io.reprise.snapshot.Names;
import io.reprise.telemetry.Sample;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Dates agents' reports and puts them on the feed. From there every node checks them, counts each that is new, and fires
 * its calls as a {@link Report} event.
 */
@Singleton
@Startup
public class Intake {
    private static final int LONGEST_CAUSE = 500;

    /** Older reports are being read again by a node that starts, which is no service's doing. */
    private static final Duration CHARGED_FOR = Duration.ofSeconds(10);

    private final FeedShares shares = new FeedShares(System::nanoTime);
    private final Traffic traffic;
    private final Feed feed;
    private final Archive archive;
    private final Clock clock;
    private final Event<Report> reports;
    private final Counter refused;
    private final Feed.Channel<Received> received;
    private final Feed.Channel<Heard> heard;

    /** By service, the last run of seconds that has been told. A thousand agents then cost the feed as much as one. */
    private final Map<String, Heard> told = new ConcurrentHashMap<>();

    Intake(Traffic traffic, Archive archive, Clock clock, Event<Report> reports, MeterRegistry metrics, Feed feed) {
        this.feed = feed;
        this.traffic = traffic;
        this.archive = archive;
        this.clock = clock;
        this.reports = reports;
        refused = Counter.builder("reprise.samples.refused")
                .description("Samples passed over for an invalid name or an impossible count")
                .register(metrics);
        received = feed.open("reports", Received.CODEC, this::receive);
        heard = feed.open(
                "heard",
                Codec.json(Heard.class),
                (item, origin) -> traffic.heard(
                        item.service(), Instant.ofEpochSecond(item.first()), Instant.ofEpochSecond(item.last())));
    }

    record Heard(String service, long first, long last) {}

    /** Returns when the report was made, or null if it has been counted before or is too old to be. */
    public @Nullable Instant accept(String service, String instance, TelemetryProto.Report wire) {
        if (traffic.hasCounted(service, instance, wire.getSequence())) {
            return null;
        }
        Duration age = Duration.ofMillis(Integer.toUnsignedLong(wire.getAgeMs()));
        Instant at = clock.instant().minus(age);
        if (feed.isShared()) {
            shares.takenIn(service, wire);
        }
        received.publish(new Received(service, instance, at, wire));
        if (wire.getEarlyMs() != 0) {
            // An agent reports early when trouble starts.
            feed.quicken();
        }
        return age.toSeconds() < Traffic.KEPT_SECONDS ? at : null;
    }

    /** Milliseconds until more of a service's reports may be accepted. Always 0 on H2, which counts them at once. */
    public LongSupplier waitOf(String service) {
        return () -> shares.millisToWait(service);
    }

    private void receive(Received item, Origin origin) {
        if (feed.isShared() && origin.writtenAt().plus(CHARGED_FOR).isAfter(clock.instant())) {
            shares.count(item.service(), item.wire(), origin.own(), () -> count(item, origin));
        } else {
            count(item, origin);
        }
    }

    /** A bad sample is passed over alone: refusing its report would only make the agent send it again. */
    private void count(Received item, Origin origin) {
        TelemetryProto.Report wire = item.wire();
        List<Sample> samples = new ArrayList<>(wire.getSamplesCount());
        for (TelemetryProto.Sample each : wire.getSamplesList()) {
            try {
                samples.add(read(each));
            } catch (IllegalArgumentException e) {
                refused.increment(origin.own() ? 1 : 0);
            }
        }

        Duration early = Duration.ofMillis(Math.min(1000, Integer.toUnsignedLong(wire.getEarlyMs())));
        Report report = new Report(item.service(), item.instance(), wire.getSequence(), item.at(), early, samples);
        if (traffic.record(report, wire.getDropped())) {
            samples.removeIf(sample -> sample.target().equals(Sample.INBOUND));
            reports.fire(report);
        }
    }

    public void connected(String service, String instance, String host) {
        traffic.connected(service, instance, host);
    }

    /** The last report that an agent need not send again, whatever becomes of this server. */
    public long saved(String service, String instance) {
        return archive.savedSequence(service, instance);
    }

    public void heard(String service, Instant from, Instant to) {
        Heard news = new Heard(service, from.getEpochSecond(), to.getEpochSecond());
        Heard known = told.getOrDefault(service, new Heard(service, 0, 0));
        if (news.first() < known.first() || news.last() > known.last()) {
            boolean extension = news.first() >= known.first() && news.first() <= known.last() + 1;
            told.put(service, extension ? new Heard(service, known.first(), news.last()) : news);
            heard.publish(news);
        }
    }

    private static Sample read(TelemetryProto.Sample wire) {
        if (!wire.getTarget().equals(Sample.INBOUND)) {
            Names.require("target", wire.getTarget());
        }
        if (!wire.getOperation().isEmpty()) {
            Names.require("operation", wire.getOperation());
        }
        for (String cause : wire.getCausesMap().keySet()) {
            if (cause.length() > LONGEST_CAUSE) {
                throw new IllegalArgumentException("A cause is too long");
            }
        }
        return SampleWire.read(wire);
    }
}
