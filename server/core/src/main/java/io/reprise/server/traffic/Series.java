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

    /** Only the runs of a route that is busy and retrying are this long, and worth the time to compress. */
    private static final int LONG_RUN_BYTES = 1_200;

    final SeriesId id;
    final InstanceDetail instances;

    private final NavigableMap<Long, Counts> open = new TreeMap<>();
    private final NavigableMap<Long, Tape> runs = new TreeMap<>();
    private final NavigableMap<Long, byte[]> deflatedRuns = new TreeMap<>();
    private final Counts total = new Counts();

    /** The open second that was last added to. Nearly every report is for the same one as the report before. */
    private @Nullable Counts latest;

    private long latestSecond;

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
        if (latest == null || second != latestSecond) {
            latest = open.computeIfAbsent(second, first -> new Counts());
            latestSecond = second;
        }
        latest.add(counts);
    }

    /** The seconds from {@code from} until just before {@code to}. One may come in several parts. */
    void forEach(long from, long to, Tape.Visitor visitor) {
        for (Tape run : runs.subMap(from / RUN, true, to / RUN, true).values()) {
            if (run.lastPackedAt() >= from) {
                run.forEach(from, to, visitor);
            }
        }
        for (byte[] run : deflatedRuns.subMap(from / RUN, true, to / RUN, true).values()) {
            Deflated.read(run, in -> Tape.readFrom(in).forEach(from, to, visitor));
        }
        open.subMap(from, to).forEach(visitor::visit);
    }

    /** Everything since the series began. */
    Counts total() {
        return new Counts().add(total);
    }

    /** Packs and forgets what is old enough, and says whether anything is left. */
    boolean age(long packBefore, long forgetBefore) {
        while (!open.isEmpty() && open.firstKey() < packBefore) {
            long second = open.firstKey();
            byte[] deflated = deflatedRuns.remove(second / RUN);
            if (deflated != null) {
                Deflated.read(deflated, in -> Tape.readFrom(in).forEach(this::addOpen));
                continue;
            }
            Tape run = runs.computeIfAbsent(second / RUN, number -> new Tape());
            if (second > run.lastPackedAt()) {
                latest = null;
                run.append(second, open.pollFirstEntry().getValue());
            } else {
                // A late report. Packing the run anew keeps it in order, and at one cell a second.
                runs.remove(second / RUN);
                run.forEach(this::addOpen);
            }
        }
        runs.headMap(forgetBefore / RUN).clear();
        deflatedRuns.headMap(forgetBefore / RUN).clear();
        // Series take their turns over a minute, so that no one pass is long.
        long settledBefore = (packBefore - RUN - Math.floorMod(id.hashCode(), RUN)) / RUN;
        runs.headMap(settledBefore).entrySet().removeIf(run -> {
            boolean isLong = run.getValue().packedBytes() > LONG_RUN_BYTES;
            if (isLong) {
                deflatedRuns.put(run.getKey(), Deflated.write(run.getValue()::writeTo));
            }
            return isLong;
        });
        boolean detailLeft = instances.forgetBefore(forgetBefore);
        return detailLeft || !open.isEmpty() || !runs.isEmpty() || !deflatedRuns.isEmpty();
    }
}
