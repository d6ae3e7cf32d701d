package io.reprise.server.traffic;

import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** One series by instance and minute. Instances past a limit, here or in the whole server, are counted together. */
final class InstanceDetail {
    static final int MOST_INSTANCES = 1_000;

    private final Semaphore room;
    private final Map<String, Share> byInstance = new HashMap<>();
    private long forgottenBefore;

    /** @param room one permit for each instance of a series that the whole server may still add */
    InstanceDetail(Semaphore room) {
        this.room = room;
    }

    void add(long second, String instance, Counts counts) {
        Share share = byInstance.get(instance);
        if (share == null) {
            boolean admitted =
                    !instance.equals(Sample.OVERFLOW) && byInstance.size() < MOST_INSTANCES && room.tryAcquire();
            share = byInstance.computeIfAbsent(admitted ? instance : Sample.OVERFLOW, name -> new Share());
        }
        share.minutes.add(Minutes.floor(second), counts);
        share.calls += counts.get(Counter.CALLS);
        share.retriesWanted += counts.retriesWanted();
        share.failed += counts.failedCalls();
    }

    /** Each instance's counts in the minutes that the period touches. */
    void forEach(long from, long to, BiConsumer<String, Counts> each) {
        long first = Math.max(forgottenBefore, Minutes.floor(from));
        byInstance.forEach(
                (instance, share) -> share.minutes.forEach(first, to, (at, counts) -> each.accept(instance, counts)));
    }

    void totals(SeriesId series, Consumer<Traffic.InstanceTotal> each) {
        byInstance.forEach((instance, share) -> each.accept(
                new Traffic.InstanceTotal(series, instance, share.calls, share.retriesWanted, share.failed)));
    }

    /** Says whether anything is left. */
    boolean forgetBefore(long second) {
        if (Minutes.floor(second) != forgottenBefore) {
            forgottenBefore = Minutes.floor(second);
            byInstance.entrySet().removeIf(each -> {
                boolean empty = !each.getValue().minutes.forgetBefore(forgottenBefore);
                if (empty && !each.getKey().equals(Sample.OVERFLOW)) {
                    room.release();
                }
                return empty;
            });
        }
        return !byInstance.isEmpty();
    }

    private static final class Share {
        final Tape minutes = new Tape();
        long calls;
        long retriesWanted;
        long failed;
    }
}
