package io.reprise.server.history;

import io.reprise.server.history.Shelves.Block;
import io.reprise.server.traffic.Deflated;
import io.reprise.server.traffic.Minutes;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.SeriesId;
import io.reprise.server.traffic.Tape;
import io.reprise.telemetry.Counts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts by series and time, to and from blocks. Reading changes nothing; otherwise it is not safe for concurrent use. */
final class Sheet {
    /** Sorted, so that blocks enter an index in its order. */
    private final Map<String, Map<String, Map<String, Tape>>> byCallerTargetAndOperation = new TreeMap<>();

    void add(SeriesId series, long epochSecond, Counts counts) {
        byCallerTargetAndOperation
                .computeIfAbsent(series.route().caller(), first -> new TreeMap<>())
                .computeIfAbsent(series.route().target(), first -> new TreeMap<>())
                .computeIfAbsent(series.operation(), first -> new Tape())
                .add(epochSecond, counts);
    }

    /** The caller and the target may each be null, for any. */
    void forEach(@Nullable String caller, @Nullable String target, Minutes.Visitor visitor) {
        for (Row row : rows(caller, target)) {
            row.tape().forEach((at, counts) -> visitor.visit(row.series(), at, counts));
        }
    }

    private List<Row> rows(@Nullable String caller, @Nullable String target) {
        List<Row> rows = new ArrayList<>();
        only(byCallerTargetAndOperation, caller)
                .forEach((from, targets) -> only(targets, target)
                        .forEach((to, operations) -> operations.forEach((operation, tape) ->
                                rows.add(new Row(new SeriesId(new RouteId(from, to), operation), tape)))));
        return rows;
    }

    private static <T> Map<String, T> only(Map<String, T> all, @Nullable String key) {
        if (key == null) {
            return all;
        }
        T one = all.get(key);
        return one == null ? Map.of() : Map.of(key, one);
    }

    List<Block> blocksByRoute() {
        List<Block> blocks = new ArrayList<>();
        byCallerTargetAndOperation.forEach((caller, targets) ->
                targets.keySet().forEach(target -> blocks.add(new Block(caller, target, pack(rows(caller, target))))));
        return blocks;
    }

    List<Block> blocksByCaller() {
        return byCallerTargetAndOperation.keySet().stream()
                .map(caller -> new Block(caller, "", pack(rows(caller, null))))
                .toList();
    }

    byte[] pack() {
        return pack(rows(null, null));
    }

    private static byte[] pack(Collection<Row> rows) {
        return Deflated.write(out -> {
            for (Row row : rows) {
                out.writeUTF(row.series().route().caller());
                out.writeUTF(row.series().route().target());
                out.writeUTF(row.series().operation());
                row.tape().writeTo(out);
            }
        });
    }

    static void unpack(byte[] content, Minutes.Visitor visitor) {
        Deflated.read(content, in -> {
            while (in.available() > 0) {
                SeriesId series = new SeriesId(new RouteId(in.readUTF(), in.readUTF()), in.readUTF());
                Tape.readFrom(in).forEach((at, counts) -> visitor.visit(series, at, counts));
            }
        });
    }

    private record Row(SeriesId series, Tape tape) {}
}
