package io.reprise.server.history;

import static io.reprise.server.history.Resolution.HOUR;
import static io.reprise.server.history.Resolution.MINUTE;
import static io.reprise.server.history.Resolution.SECOND;

import io.reprise.server.traffic.Minutes;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.SeriesId;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Reads each part of a period from wherever it is: memory, an hour's block or a day's. */
final class StoredHistory implements History {
    private final Traffic traffic;
    private final OpenHours open;
    private final Days days;
    private final Shelves shelves;
    private final InstantSource clock;

    StoredHistory(Traffic traffic, OpenHours open, Days days, Shelves shelves, InstantSource clock) {
        this.traffic = traffic;
        this.open = open;
        this.days = days;
        this.shelves = shelves;
        this.clock = clock;
    }

    @Override
    public List<Step> steps(
            RouteId route, @Nullable String operation, Resolution resolution, Instant from, Instant to) {
        int step = resolution.seconds();
        long first = resolution.floor(from.getEpochSecond());
        int length = Math.toIntExact(Math.max(0, (ceiling(to) - first + step - 1) / step));
        @Nullable Counts[] counts;
        @Nullable Counts[] heard;
        if (resolution == SECOND) {
            counts = traffic.seconds(route, operation, first, length);
            heard = counts;
        } else {
            SeriesId presence = SeriesId.heard(route.caller());
            counts = read(route, operation, resolution, first, length);
            heard = read(presence.route(), presence.operation(), resolution, first, length);
        }
        List<Step> steps = new ArrayList<>(length);
        for (int i = 0; i < length; i++) {
            Counts sum = counts[i];
            Counts seconds = heard[i];
            // Around a restart both servers may have heard the same second, so there can be a few too many.
            long secondsHeard = Math.max(sum == null ? 0 : 1, seconds == null ? 0 : seconds.get(Counter.CALLS));
            steps.add(new Step(
                    Instant.ofEpochSecond(first + (long) i * step),
                    (int) Math.min(step, secondsHeard),
                    sum == null ? new Counts() : sum));
        }
        return steps;
    }

    private @Nullable Counts[] read(
            RouteId route, @Nullable String operation, Resolution resolution, long first, int length) {
        @Nullable Counts[] sums = new Counts[length];
        long from = Math.max(first, resolution.floor(now() - resolution.kept().toSeconds()));
        long to = first + (long) length * resolution.seconds();
        Minutes.Visitor adder = (series, at, counts) -> {
            if (at >= from && at < to && (operation == null || operation.equals(series.operation()))) {
                int place = (int) ((at - first) / resolution.seconds());
                Counts sum = sums[place];
                sums[place] = (sum == null ? new Counts() : sum).add(counts);
            }
        };
        Set<Long> inMemory = open.read(
                hour -> resolution == MINUTE ? hour.minutes : hour.sums, route.caller(), route.target(), adder);
        Sources sources = sources(from, to, inMemory, day -> resolution == HOUR);
        shelves.read(Shelf.HOURS, sources.days(), route.caller(), route.target(), block -> Sheet.unpack(block, adder));
        shelves.read(
                Shelf.MINUTES, sources.hours(), route.caller(), route.target(), block -> Sheet.unpack(block, adder));
        return sums;
    }

    @Override
    public Totals totals(@Nullable String caller, Instant from, Instant to) {
        Totals totals = new Totals();
        long first =
                HOUR.floor(Math.max(from.getEpochSecond(), now() - HOUR.kept().toSeconds()));
        long end = ceiling(to);
        Set<Long> inMemory = open.read(hour -> hour.sums, caller, null, (series, at, counts) -> {
            if (at >= first && HOUR.floor(at) < end) {
                totals.add(series, counts);
            }
        });
        long yesterday = Days.floor(now()) - Days.SECONDS;
        Sources sources =
                sources(first, end, inMemory, day -> day < yesterday || (day >= first && day + Days.SECONDS <= end));
        Minutes.Visitor adder = (series, at, counts) -> totals.add(series, counts);
        shelves.read(Shelf.DAY_SUMS, sources.days(), caller, null, block -> Sheet.unpack(block, adder));
        shelves.read(Shelf.HOUR_SUMS, sources.hours(), caller, null, block -> Sheet.unpack(block, adder));
        return totals;
    }

    /** The stored blocks that cover a period: a day's where it has one that will do, and otherwise its hours'. */
    private Sources sources(long from, long to, Set<Long> inMemory, LongPredicate dayWillDo) {
        Sources sources = new Sources(new ArrayList<>(), new ArrayList<>());
        long end = Math.min(to, now() + 1);
        // Older hours have been cleared, but for a moment after a server that was long down has started.
        long oldestHour = HOUR.floor(now() - MINUTE.kept().toSeconds());
        for (long day = Days.floor(from); day < end && from < end; day += Days.SECONDS) {
            List<Long> hours = Days.hoursOf(day);
            if (days.isRolled(day) && dayWillDo.test(day) && hours.stream().noneMatch(inMemory::contains)) {
                sources.days().add(day);
            } else {
                hours.stream()
                        .filter(hour -> hour >= Math.max(HOUR.floor(from), oldestHour) && hour < end)
                        .filter(hour -> !inMemory.contains(hour))
                        .forEach(sources.hours()::add);
            }
        }
        return sources;
    }

    private static long ceiling(Instant time) {
        return time.getEpochSecond() + (time.getNano() > 0 ? 1 : 0);
    }

    private long now() {
        return clock.instant().getEpochSecond();
    }

    private record Sources(List<Long> days, List<Long> hours) {}
}
