package io.reprise.server.history;

import static io.reprise.server.history.Resolution.HOUR;

import io.reprise.server.history.OpenHours.Hour;
import io.reprise.server.history.Shelves.Block;
import io.reprise.server.history.Shelves.Change;
import io.reprise.server.traffic.Bookmark;
import io.reprise.server.traffic.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.UUID;
import javax.sql.DataSource;

/**
 * Keeps traffic in the database. Each save is one transaction, which appends the new counts to a journal along with the
 * sequences that they go up to. Agents are told only of saved sequences, and resend the rest after a crash. An hour is
 * closed once no report for it can come: its journal gives way to one block a route, which is never written again.
 */
public final class Archive {
    public static final Duration SAVE_EVERY = Duration.ofSeconds(30);

    private static final int CLOSED_AFTER_SECONDS = Traffic.KEPT_SECONDS + 60;

    /** Bounds memory while the database takes nothing. */
    private static final int MOST_OPEN_HOURS = 4;

    private final Shelves shelves;
    private final InstantSource clock;
    private final InstantSource retention;
    private final OpenHours open;
    private final Days days;
    private final History history;
    private final Traffic traffic;
    private volatile Instant secondsSince = Instant.EPOCH;
    private volatile Map<String, Bookmark> saved = Map.of();

    /** Whether the last save may have failed, so that the journal has to be written afresh. */
    private boolean inDoubt;

    private long tidiedAt;

    /** Counts the changes of the open hours, so that a save gathered before the latest is not written. */
    private long edition;

    /** Reads what an earlier server left, before {@code traffic} has had any report. */
    public Archive(Traffic traffic, DataSource database, InstantSource clock) {
        this(traffic, new Shelves(database), clock, clock);
        load(clock.instant());
    }

    private Archive(Traffic traffic, Shelves shelves, InstantSource clock, InstantSource retention) {
        this.retention = retention;
        this.traffic = traffic;
        this.shelves = shelves;
        this.clock = clock;
        open = new OpenHours(traffic);
        days = new Days(shelves);
        history = new StoredHistory(traffic, open, days, shelves, clock);
    }

    /**
     * One that must {@link #load} before it saves.
     *
     * @param retention the time by which old history is deleted
     */
    public static Archive unloaded(Traffic traffic, DataSource database, InstantSource clock, InstantSource retention) {
        return new Archive(traffic, new Shelves(database), clock, retention);
    }

    /** Drops all that is in memory, the traffic's seconds too. */
    public synchronized void forget() {
        edition++;
        traffic.clear();
        open.clear();
    }

    /**
     * Reads what is stored, in place of the minutes counted so far.
     *
     * @param countedSince from when the traffic has every second
     */
    public synchronized void load(Instant countedSince) {
        edition++;
        open.clear();
        shelves.read(Shelf.JOURNAL, shelves.starts(Shelf.JOURNAL), null, null, block -> Sheet.unpack(block, open::add));
        readProgress();
        traffic.restore(saved);
        secondsSince = open.all().isEmpty() ? Instant.EPOCH : countedSince;
        tidiedAt = 0;
    }

    /**
     * In place of {@link #save}, on a server that counts the same reports as the one that saves, and once more if it takes
     * over. It lets go of the hours that the other has closed.
     */
    public synchronized void follow() {
        takeStock();
        open.absorb((series, at, counts) -> {});
        Set<Long> journal = shelves.starts(Shelf.JOURNAL);
        shelves.starts(Shelf.HOUR_SUMS).stream()
                .filter(start -> !journal.contains(start))
                .forEach(open::forget);
        readProgress();
    }

    private void readProgress() {
        List<byte[]> blocks = new ArrayList<>();
        shelves.read(Shelf.BOOKMARKS, List.of(0L), null, null, blocks::add);
        saved = blocks.isEmpty() ? Map.of() : Bookmarks.unpack(blocks.get(0));
        days.load();
    }

    /** From here until a write succeeds, the journal is not known to match memory. Returns whether that was so already. */
    private boolean takeStock() {
        edition++;
        boolean afresh = inDoubt;
        inDoubt = true;
        if (afresh && open.all().size() > MOST_OPEN_HOURS) {
            open.forget(open.all().firstKey());
        }
        return afresh;
    }

    public History history() {
        return history;
    }

    /** Before this there may be minutes whose seconds went with an earlier server. */
    public Instant secondsSince() {
        return secondsSince;
    }

    /** The last report of an instance that would survive a crash, or 0. */
    public long savedSequence(String service, String instance) {
        Bookmark bookmark = saved.get(service);
        return bookmark == null ? 0 : bookmark.sequences().getOrDefault(instance, 0L);
    }

    /** To be called every {@link #SAVE_EVERY}, and last of all. What it fails to write, the next call writes. */
    public synchronized void save() {
        gather(Fence.NONE).run();
    }

    /** The quick half of a save, which settles what it covers. Returns the half that writes. */
    public synchronized Runnable gather(Fence fence) {
        long closedBefore = HOUR.floor(clock.instant().getEpochSecond() - CLOSED_AFTER_SECONDS);
        long now = retention.instant().getEpochSecond();
        boolean afresh = takeStock();
        Map<Long, Sheet> added = new HashMap<>();
        Map<String, Bookmark> bookmarks = open.absorb((series, at, counts) -> {
            if (at >= closedBefore) {
                added.computeIfAbsent(HOUR.floor(at), first -> new Sheet()).add(series, at, counts);
            }
        });
        long longGone = now - HOUR.kept().toSeconds();
        bookmarks.values().removeIf(each -> each.sequences().isEmpty() && each.lastRequest() < longGone);

        Gathered gathered = new Gathered(edition, now, closedBefore, afresh, added, bookmarks);
        return () -> write(gathered, fence);
    }

    private record Gathered(
            long edition,
            long now,
            long closedBefore,
            boolean afresh,
            Map<Long, Sheet> added,
            Map<String, Bookmark> bookmarks) {}

    private synchronized void write(Gathered gathered, Fence fence) {
        if (gathered.edition() != edition) {
            return;
        }
        long now = gathered.now();
        long closedBefore = gathered.closedBefore();
        boolean afresh = gathered.afresh();
        Map<Long, Sheet> added = gathered.added();
        Map<String, Bookmark> bookmarks = gathered.bookmarks();
        NavigableMap<Long, Hour> hours = open.all();
        hours.forEach(this::makeWhole);
        Map<Long, Hour> closing = hours.headMap(closedBefore);
        if (afresh || !added.isEmpty() || !closing.isEmpty() || !bookmarks.equals(saved)) {
            Change change = new Change()
                    .clear(Shelf.BOOKMARKS, 0)
                    .put(Shelf.BOOKMARKS, 0, List.of(new Block("", "", Bookmarks.pack(bookmarks))));
            long firstKept = HOUR.floor(now - Resolution.MINUTE.kept().toSeconds());
            closing.forEach((start, hour) -> clearHour(change, start)
                    .put(Shelf.MINUTES, start, start < firstKept ? List.of() : hour.minutes.blocksByRoute())
                    .put(Shelf.HOUR_SUMS, start, hour.sums.blocksByCaller()));
            hours.tailMap(closedBefore).forEach((start, hour) -> {
                Sheet entry = afresh ? hour.minutes : added.get(start);
                if (entry != null) {
                    (afresh ? clearHour(change, start) : change)
                            .put(
                                    Shelf.JOURNAL,
                                    start,
                                    List.of(new Block("", UUID.randomUUID().toString(), entry.pack())));
                }
            });
            shelves.write(change, fence);
        }
        inDoubt = false;
        saved = bookmarks;
        closing.keySet().forEach(open::forget);
        if (closedBefore != tidiedAt || !closing.isEmpty()) {
            days.tidy(closedBefore, now, fence);
            tidiedAt = closedBefore;
        }
    }

    /** An hour that was closed can come round again, if the clock is put back. */
    private void makeWhole(long start, Hour hour) {
        if (!hour.whole) {
            Sheet stored = new Sheet();
            shelves.read(Shelf.MINUTES, List.of(start), null, null, block -> Sheet.unpack(block, stored::add));
            stored.forEach(null, null, open::add);
            days.reopen(start);
            hour.whole = true;
        }
    }

    private static Change clearHour(Change change, long start) {
        return change.clear(Shelf.JOURNAL, start).clear(Shelf.MINUTES, start).clear(Shelf.HOUR_SUMS, start);
    }
}
