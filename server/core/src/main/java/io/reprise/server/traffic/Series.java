package io.reprise.server.traffic;

import io.reprise.telemetry.Counts;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** One operation of one route, second by second. Seconds are packed once reports for them are unlikely. */
final class Series {
    /** The seconds on one tape. */
    static final int RUN = 60;

    final SeriesId id;
    final InstanceDetail instances;

    private final NavigableMap<Long, Counts> open = new TreeMap<>();
    private final NavigableMap<Long, Tape> runs = new TreeMap<>();
    private final Counts total = new Counts();

    Series(SeriesId id, Semaphore roomForInstances) {
        this.id = id;
        instances = new InstanceDetail(roomForInstances);
    }

    void add(long second, String instance, Counts counts) {
        addOpen(second, counts);
        total.add(counts);
        instances.add(second, instance, counts);
    }

    private void addOpen(long second, Counts counts) {
        open.computeIfAbsent(second, first -> new Counts()).add(counts);
    }

    /** Adds to each element of {@code sums} its own second, the first being {@code from}. */
    void addTo(@Nullable Counts[] sums, long from) {
        long to = from + sums.length;
        Tape.Visitor adder = (second, counts) -> {
            Counts sum = sums[(int) (second - from)];
            sums[(int) (second - from)] = (sum == null ? new Counts() : sum).add(counts);
        };
        for (Tape run : runs.subMap(from / RUN, true, to / RUN, true).values()) {
            if (run.lastPackedAt() >= from) {
                run.forEach(from, to, adder);
            }
        }
        open.subMap(from, to).forEach(adder::visit);
    }

    /** Everything since the series began. */
    Counts total() {
        return new Counts().add(total);
    }

    /** Packs and forgets what is old enough, and says whether anything is left. */
    boolean age(long packBefore, long forgetBefore) {
        while (!open.isEmpty() && open.firstKey() < packBefore) {
            long second = open.firstKey();
            Tape run = runs.computeIfAbsent(second / RUN, number -> new Tape());
            if (second > run.lastPackedAt()) {
                run.append(second, open.pollFirstEntry().getValue());
            } else {
                // A late report. Packing the run anew keeps it in order, and at one cell a second.
                runs.remove(second / RUN);
                run.forEach(this::addOpen);
            }
        }
        runs.headMap(forgetBefore / RUN).clear();
        boolean detailLeft = instances.forgetBefore(forgetBefore);
        return detailLeft || !open.isEmpty() || !runs.isEmpty();
    }
}
