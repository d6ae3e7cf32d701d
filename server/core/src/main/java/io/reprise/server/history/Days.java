package io.reprise.server.history;

import static io.reprise.server.history.Resolution.HOUR;
import static io.reprise.server.history.Resolution.MINUTE;

import io.reprise.server.history.Shelves.Change;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** Rolls the hours of each finished day of UTC into one block a route, and clears what is no longer kept. */
final class Days {
    static final int SECONDS = 86_400;

    private final Shelves shelves;
    private final Set<Long> rolled = ConcurrentHashMap.newKeySet();

    Days(Shelves shelves) {
        this.shelves = shelves;
    }

    void load() {
        Set<Long> stored = shelves.starts(Shelf.DAY_SUMS);
        rolled.retainAll(stored);
        rolled.addAll(stored);
    }

    static long floor(long epochSecond) {
        return epochSecond - Math.floorMod(epochSecond, SECONDS);
    }

    static List<Long> hoursOf(long day) {
        return LongStream.iterate(day, hour -> hour < day + SECONDS, hour -> hour + HOUR.seconds())
                .boxed()
                .toList();
    }

    boolean isRolled(long day) {
        return rolled.contains(day);
    }

    /** The hour has changed, so its day is to be rolled again if it ever was. */
    void reopen(long hour) {
        rolled.remove(floor(hour));
    }

    /** @param closedBefore every hour that starts before it is in the database */
    void tidy(long closedBefore, long now, Fence fence) {
        NavigableSet<Long> hours = shelves.starts(Shelf.HOUR_SUMS);
        for (long hour : hours.headSet(floor(closedBefore))) {
            if (!isRolled(floor(hour))) {
                roll(floor(hour), hours, fence);
            }
        }
        long firstHour = HOUR.floor(now - MINUTE.kept().toSeconds());
        long firstDay = floor(now - HOUR.kept().toSeconds());
        shelves.write(
                new Change()
                        .clearBefore(Shelf.MINUTES, firstHour)
                        .clearBefore(Shelf.HOUR_SUMS, firstHour)
                        .clearBefore(Shelf.JOURNAL, firstDay)
                        .clearBefore(Shelf.HOURS, firstDay)
                        .clearBefore(Shelf.DAY_SUMS, firstDay),
                fence);
        rolled.removeIf(day -> day < firstDay);
    }

    private void roll(long day, Set<Long> storedHours, Fence fence) {
        Sheet hours = new Sheet();
        shelves.read(
                Shelf.HOURS,
                List.of(day),
                null,
                null,
                block -> Sheet.unpack(block, (series, at, counts) -> {
                    if (!storedHours.contains(at)) {
                        hours.add(series, at, counts);
                    }
                }));
        shelves.read(Shelf.HOUR_SUMS, hoursOf(day), null, null, block -> Sheet.unpack(block, hours::add));
        Sheet sums = new Sheet();
        hours.forEach(null, null, (series, at, counts) -> sums.add(series, day, counts));
        shelves.write(
                new Change()
                        .clear(Shelf.HOURS, day)
                        .clear(Shelf.DAY_SUMS, day)
                        .put(Shelf.HOURS, day, hours.blocksByRoute())
                        .put(Shelf.DAY_SUMS, day, sums.blocksByCaller()),
                fence);
        rolled.add(day);
    }
}
