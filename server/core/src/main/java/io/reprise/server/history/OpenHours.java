package io.reprise.server.history;

import io.reprise.server.traffic.Bookmark;
import io.reprise.server.traffic.Minutes;
import io.reprise.server.traffic.SeriesId;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Counts;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The hours that reports can still arrive for. While an hour is here it is read from nowhere else, so no reader sees a
 * count twice, or misses it, while it moves. Only the saving thread changes them, so that thread reads without the lock.
 */
final class OpenHours {
    private final Traffic traffic;
    private final NavigableMap<Long, Hour> byStart = new TreeMap<>();

    OpenHours(Traffic traffic) {
        this.traffic = traffic;
    }

    static final class Hour {
        final Sheet minutes = new Sheet();
        final Sheet sums = new Sheet();

        /** Whether anything that the database already holds of it, as after the clock went back, is here too. */
        boolean whole;
    }

    /** Moves the traffic's unsaved minutes here, and shows each to {@code also}. */
    synchronized Map<String, Bookmark> absorb(Minutes.Visitor also) {
        return traffic.takeUnsaved((series, at, counts) -> {
            add(series, at, counts);
            also.visit(series, at, counts);
        });
    }

    synchronized void add(SeriesId series, long minute, Counts counts) {
        long start = Resolution.HOUR.floor(minute);
        Hour hour = byStart.computeIfAbsent(start, first -> new Hour());
        hour.minutes.add(series, minute, counts);
        hour.sums.add(series, start, counts);
    }

    synchronized NavigableMap<Long, Hour> all() {
        return new TreeMap<>(byStart);
    }

    /** With the traffic's unsaved minutes. */
    synchronized void clear() {
        traffic.takeUnsaved((series, at, counts) -> {});
        byStart.clear();
    }

    synchronized void forget(long start) {
        byStart.remove(start);
    }

    /**
     * Shows one sheet of each open hour, and the unsaved minutes. Returns the hours not to read from the database.
     *
     * @param caller null for any, and so is {@code target}
     */
    synchronized Set<Long> read(
            Function<Hour, Sheet> sheet, @Nullable String caller, @Nullable String target, Minutes.Visitor visitor) {
        byStart.values().forEach(hour -> sheet.apply(hour).forEach(caller, target, visitor));
        traffic.unsaved(caller, (series, at, counts) -> {
            if (target == null || target.equals(series.route().target())) {
                visitor.visit(series, at, counts);
            }
        });
        return Set.copyOf(byStart.keySet());
    }
}
