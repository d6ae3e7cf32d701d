package io.reprise.proto;

import io.reprise.decision.Reason;
import io.reprise.proto.v1.TelemetryProto;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Histogram;
import io.reprise.telemetry.Sample;

/** A telemetry sample to and from its wire form. */
public final class SampleWire {
    /** More than any process counts between reports, and small enough that sums cannot overflow. */
    private static final long LARGEST_COUNT = 1L << 40;

    private static final EnumWire<Counter, TelemetryProto.Counter> COUNTER =
            new EnumWire<>(Counter.class, TelemetryProto.Counter.class, "COUNTER_");
    private static final EnumWire<Reason, TelemetryProto.Reason> REASON =
            new EnumWire<>(Reason.class, TelemetryProto.Reason.class, "REASON_");
    private static final EnumWire<Histogram, TelemetryProto.Histogram> HISTOGRAM =
            new EnumWire<>(Histogram.class, TelemetryProto.Histogram.class, "HISTOGRAM_");

    private SampleWire() {}

    public static TelemetryProto.Sample write(Sample sample) {
        Counts counts = sample.counts();
        TelemetryProto.Sample.Builder wire = TelemetryProto.Sample.newBuilder()
                .setTarget(sample.target())
                .setOperation(sample.operation())
                .putAllCauses(counts.causes());
        for (Counter counter : Counter.values()) {
            if (counts.get(counter) != 0) {
                wire.addCounts(TelemetryProto.Count.newBuilder()
                        .setCounter(COUNTER.write(counter))
                        .setValue(counts.get(counter)));
            }
        }
        for (Reason reason : Reason.values()) {
            if (counts.ended(reason) != 0) {
                wire.addEndings(TelemetryProto.Ending.newBuilder()
                        .setReason(REASON.write(reason))
                        .setCalls(counts.ended(reason)));
            }
        }
        for (Histogram histogram : Histogram.values()) {
            counts.forEach(
                    histogram,
                    (bucket, calls) -> wire.addBuckets(TelemetryProto.Bucket.newBuilder()
                            .setHistogram(HISTOGRAM.write(histogram))
                            .setBucket(bucket)
                            .setCalls(calls)));
        }
        return wire.build();
    }

    /**
     * Passes over counters, reasons and histograms that are newer than this code.
     *
     * @throws IllegalArgumentException if a count is impossibly large
     */
    public static Sample read(TelemetryProto.Sample wire) {
        Counts counts = new Counts();
        for (TelemetryProto.Count count : wire.getCountsList()) {
            Counter counter = COUNTER.readIfKnown(count.getCounter());
            if (counter != null) {
                counts.add(counter, plausible(count.getValue()));
            }
        }
        for (TelemetryProto.Ending ending : wire.getEndingsList()) {
            Reason reason = REASON.readIfKnown(ending.getReason());
            if (reason != null) {
                counts.add(reason, plausible(ending.getCalls()));
            }
        }
        for (TelemetryProto.Bucket bucket : wire.getBucketsList()) {
            Histogram histogram = HISTOGRAM.readIfKnown(bucket.getHistogram());
            if (histogram != null) {
                counts.add(histogram, bucket.getBucket(), plausible(bucket.getCalls()));
            }
        }
        wire.getCausesMap().forEach((cause, attempts) -> counts.addCause(cause, plausible(attempts)));
        return new Sample(wire.getTarget(), wire.getOperation(), counts);
    }

    private static long plausible(long count) {
        if (count < 0 || count > LARGEST_COUNT) {
            throw new IllegalArgumentException("A report holds the impossible count " + Long.toUnsignedString(count));
        }
        return count;
    }
}
