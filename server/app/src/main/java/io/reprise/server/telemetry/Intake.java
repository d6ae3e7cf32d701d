package io.reprise.server.telemetry;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.reprise.proto.SampleWire;
import io.reprise.proto.v1.TelemetryProto;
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

/** Checks and dates agents' reports. Each that is new is counted, and fired as a {@link Report} event. */
@Singleton
public class Intake {
    private static final int LONGEST_CAUSE = 500;

    private final Traffic traffic;
    private final Clock clock;
    private final Event<Report> reports;
    private final Counter refused;

    Intake(Traffic traffic, Clock clock, Event<Report> reports, MeterRegistry metrics) {
        this.traffic = traffic;
        this.clock = clock;
        this.reports = reports;
        refused = Counter.builder("reprise.samples.refused")
                .description("Samples passed over for an invalid name or an impossible count")
                .register(metrics);
    }

    /** A bad sample is passed over alone. Refusing its report would only make the agent send it again. */
    public void accept(String service, String instance, TelemetryProto.Report wire) {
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
        if (traffic.record(report)) {
            reports.fire(report);
        }
    }

    public void heard(String service, Instant from, Instant to) {
        traffic.heard(service, from, to);
    }

    private static Sample read(TelemetryProto.Sample wire) {
        Names.require("target", wire.getTarget());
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
