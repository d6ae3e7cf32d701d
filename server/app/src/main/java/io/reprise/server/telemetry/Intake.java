package io.reprise.server.telemetry;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.reprise.proto.SampleWire;
import io.reprise.proto.v1.TelemetryProto;
import io.reprise.server.history.Archive;
import io.reprise.server.traffic.Report;
import io.reprise.server.traffic.Traffic;
import io.reprise.snapshot.Names;
import io.reprise.telemetry.Sample;
import jakarta.enterprise.event.Event;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and dates agents' reports. Each that is new is counted, and its calls fired as a {@link Report} event. */
@Singleton
public class Intake {
    private static final int LONGEST_CAUSE = 500;

    private final Traffic traffic;
    private final Provider<Archive> archive;
    private final Clock clock;
    private final Event<Report> reports;
    private final Counter refused;

    Intake(Traffic traffic, Provider<Archive> archive, Clock clock, Event<Report> reports, MeterRegistry metrics) {
        this.traffic = traffic;
        this.archive = archive;
        this.clock = clock;
        this.reports = reports;
        refused = Counter.builder("reprise.samples.refused")
                .description("Samples passed over for an invalid name or an impossible count")
                .register(metrics);
    }

    /**
     * Returns when the report was made, or null if it was not counted. A bad sample is passed over alone: refusing its
     * report would only make the agent send it again.
     */
    public @Nullable Instant accept(String service, String instance, TelemetryProto.Report wire) {
        List<Sample> samples = new ArrayList<>(wire.getSamplesCount());
        for (TelemetryProto.Sample each : wire.getSamplesList()) {
            try {
                samples.add(read(each));
            } catch (IllegalArgumentException e) {
                refused.increment();
            }
        }
        Instant at = clock.instant().minusMillis(Integer.toUnsignedLong(wire.getAgeMs()));
        Duration early = Duration.ofMillis(Math.min(1000, Integer.toUnsignedLong(wire.getEarlyMs())));
        Report report = new Report(service, instance, wire.getSequence(), at, early, samples);
        if (!traffic.record(report, wire.getDropped())) {
            return null;
        }
        samples.removeIf(sample -> sample.target().equals(Sample.INBOUND));
        reports.fire(report);
        return at;
    }

    public void connected(String service, String instance, String host) {
        traffic.connected(service, instance, host);
    }

    /** The last report that an agent need not send again, whatever becomes of this server. */
    public long saved(String service, String instance) {
        return archive.get().savedSequence(service, instance);
    }

    public void heard(String service, Instant from, Instant to) {
        traffic.heard(service, from, to);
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
