package io.reprise.link;

import io.reprise.proto.SampleWire;
import io.reprise.proto.v1.TelemetryProto.Report;
import io.reprise.telemetry.Sample;
import io.reprise.time.Timekeeper;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The reports that the server has not confirmed. When it is full the oldest go, and are counted if never sent. */
final class ReportQueue {
    static final int MOST_REPORTS = 120;
    static final int MOST_SAMPLES = 8000;
    private static final int SAMPLES_PER_REPORT = 1000;

    private final Timekeeper time;
    private final Deque<Queued> sent = new ArrayDeque<>();
    private final Deque<Queued> unsent = new ArrayDeque<>();
    private long sequence;
    private long lastSent;
    private long dropped;
    private int samples;

    ReportQueue(Timekeeper time) {
        this.time = time;
    }

    void add(List<Sample> fresh, long earlyNanos) {
        for (int from = 0; from < fresh.size(); from += SAMPLES_PER_REPORT) {
            List<Sample> part = fresh.subList(from, Math.min(fresh.size(), from + SAMPLES_PER_REPORT));
            unsent.add(new Queued(++sequence, time.nanos(), earlyNanos, part));
            samples += part.size();
        }
        while (sent.size() + unsent.size() > MOST_REPORTS || samples > MOST_SAMPLES) {
            Deque<Queued> oldest = sent.isEmpty() ? unsent : sent;
            dropped += oldest.getFirst().sequence > lastSent ? 1 : 0;
            forgetOldest(oldest);
        }
    }

    /** Reports that never got this far. They use up sequence numbers, which is how the server sees any loss. */
    void skip(long reports) {
        sequence += reports;
        dropped += reports;
    }

    boolean hasUnsent() {
        return !unsent.isEmpty();
    }

    Report.Builder nextUnsent() {
        Queued next = unsent.remove();
        sent.add(next);
        lastSent = Math.max(lastSent, next.sequence);
        long age = TimeUnit.NANOSECONDS.toMillis(time.nanos() - next.madeAt);
        return Report.newBuilder()
                .setSequence(next.sequence)
                .setAgeMs((int) Math.min(Integer.MAX_VALUE, age))
                .setEarlyMs((int) TimeUnit.NANOSECONDS.toMillis(next.earlyNanos))
                .setDropped(dropped)
                .addAllSamples(next.samples.stream().map(SampleWire::write).toList());
    }

    void confirm(long counted) {
        while (!sent.isEmpty() && sent.getFirst().sequence <= counted) {
            forgetOldest(sent);
        }
    }

    /** A new stream has begun, and what went down the old one may not have arrived. */
    void rewind() {
        while (!sent.isEmpty()) {
            unsent.addFirst(sent.removeLast());
        }
    }

    private void forgetOldest(Deque<Queued> queue) {
        samples -= queue.remove().samples.size();
    }

    private record Queued(long sequence, long madeAt, long earlyNanos, List<Sample> samples) {}
}
