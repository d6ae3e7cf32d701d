package io.reprise.server.traffic;

import io.reprise.telemetry.Counts;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Counts by series and minute that are on their way to the database. Not safe for concurrent use. */
public final class Minutes {
    private final Map<SeriesId, Map<Long, Counts>> bySeries = new HashMap<>();

    /** Must neither change the counts nor keep them. */
    public interface Visitor {
        void visit(SeriesId series, long epochSecond, Counts counts);
    }

    static long floor(long epochSecond) {
        return epochSecond - Math.floorMod(epochSecond, 60);
    }

    void add(SeriesId series, long epochSecond, Counts counts) {
        bySeries.computeIfAbsent(series, first -> new TreeMap<>())
                .computeIfAbsent(floor(epochSecond), first -> new Counts())
                .add(counts);
    }

    void forEach(Visitor visitor) {
        bySeries.forEach((series, minutes) -> minutes.forEach((at, counts) -> visitor.visit(series, at, counts)));
    }

    void clear() {
        bySeries.clear();
    }
}
