package io.reprise.server.traffic;

import io.reprise.telemetry.Counts;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One operation of one route, second by second. Runs of seconds are packed once reports for them are unlikely. */
final class Series {
    static final int RUN = 10;

    private final NavigableMap<Long, @Nullable Counts[]> open = new TreeMap<>();
    private final NavigableMap<Long, PackedSeconds> packed = new TreeMap<>();
    private final Counts total = new Counts();

    void add(long second, Counts counts) {
        @Nullable
        Counts[] run = open.computeIfAbsent(second / RUN, number -> {
            PackedSeconds earlier = packed.remove(number);
            return earlier == null ? new Counts[RUN] : earlier.unpack(RUN);
        });
        merge(run, (int) (second % RUN), counts);
        total.add(counts);
    }

    /** Adds to each element of {@code sums} its own second, the first being {@code from}. */
    void addTo(@Nullable Counts[] sums, long from) {
        long to = from + sums.length;
        for (long number = from / RUN; number * RUN < to; number++) {
            PackedSeconds old = packed.get(number);
            @Nullable Counts[] run = old == null ? open.get(number) : old.unpack(RUN);
            for (int place = 0; run != null && place < RUN; place++) {
                long second = number * RUN + place;
                Counts counts = run[place];
                if (counts != null && second >= from && second < to) {
                    merge(sums, (int) (second - from), counts);
                }
            }
        }
    }

    /** Everything since the series began. */
    Counts total() {
        return new Counts().add(total);
    }

    /** Packs and forgets what is old enough, and says whether anything is left. */
    boolean age(long packBefore, long forgetBefore) {
        Map<Long, @Nullable Counts[]> settled = open.headMap(packBefore / RUN);
        settled.forEach((number, run) -> packed.put(number, new PackedSeconds(run)));
        settled.clear();
        packed.headMap(forgetBefore / RUN).clear();
        return !open.isEmpty() || !packed.isEmpty();
    }

    private static void merge(@Nullable Counts[] into, int index, Counts counts) {
        Counts sum = into[index];
        into[index] = (sum == null ? new Counts() : sum).add(counts);
    }
}
