package io.reprise.server.alert;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one rule has lately counted on one subject, in a few dozen buckets however busy or quiet the subject is. Times
 * are milliseconds since the epoch.
 */
final class Window {
    /** A ratio of a few calls is mostly chance, so a reading goes back this far to find enough of them. */
    static final long LONGEST_STRETCH = 5 * 60_000;

    private static final int BUCKETS_A_WINDOW = 15;
    private static final int BUCKETS_A_VOLUME = 25;
    private static final long SHORTEST_BUCKET = 250;
    private static final long LONGEST_QUIET_BUCKET = 5_000;
    private static final int TRIM_EVERY = 4;

    private final List<Bucket> buckets = new ArrayList<>(2);

    /** Late counts go to their own time. */
    void add(Rule rule, long at, long hits, long total, Map<String, Long> causes) {
        int next = buckets.size();
        while (next > 0 && buckets.get(next - 1).first > at) {
            next--;
        }
        if (next > 0 && buckets.get(next - 1).takes(rule, at)) {
            buckets.get(next - 1).add(at, hits, total, causes);
            return;
        }
        Bucket bucket = new Bucket(at);
        bucket.add(at, hits, total, causes);
        buckets.add(next, bucket);
        if (buckets.size() % TRIM_EVERY == 0) {
            keepOnly(latest(), Math.max(rule.window(), rule.resolveAfter()), rule.enoughToResolve());
        }
    }

    /** When something was last counted; 0 if never. */
    long latest() {
        return buckets.isEmpty() ? 0 : buckets.get(buckets.size() - 1).last;
    }

    /**
     * The last {@code span}, stretched until its total is {@code enough}.
     *
     * @param byCauseFrom the ratio of all causes together under which telling them apart is not worth the work
     */
    Reading read(long now, long span, long enough, double byCauseFrom) {
        int first = firstNeeded(now, span, enough);
        long hits = 0;
        long total = 0;
        boolean hasCauses = false;
        for (int i = first; i < buckets.size(); i++) {
            Bucket bucket = buckets.get(i);
            hits += bucket.hits;
            total += bucket.total;
            hasCauses |= !bucket.causes.isEmpty();
        }
        long millis = first == buckets.size() ? 0 : now - buckets.get(first).first;
        Reading all = new Reading(hits, total, millis, null);
        if (!hasCauses || !all.reaches(byCauseFrom)) {
            return all;
        }
        Map<String, Long> causes = new HashMap<>();
        buckets.subList(first, buckets.size()).forEach(bucket -> addTo(causes, bucket.causes));
        Map.Entry<String, Long> top = Collections.max(causes.entrySet(), Map.Entry.comparingByValue());
        return new Reading(top.getValue(), total, millis, top.getKey());
    }

    /** Forgets all that is older than such a reading would use. */
    void keepOnly(long now, long span, long enough) {
        buckets.subList(0, firstNeeded(now, span, enough)).clear();
    }

    private int firstNeeded(long now, long span, long enough) {
        int first = buckets.size();
        for (long total = 0; first > 0; first--) {
            Bucket bucket = buckets.get(first - 1);
            long age = now - bucket.last;
            if (age >= span && (total >= enough || age >= LONGEST_STRETCH)) {
                break;
            }
            total += bucket.total;
        }
        return first;
    }

    private static void addTo(Map<String, Long> sums, Map<String, Long> causes) {
        causes.forEach((cause, count) -> sums.merge(cause, count, Long::sum));
    }

    private static final class Bucket {
        final long first;
        long last;
        long hits;
        long total;
        Map<String, Long> causes = Map.of();

        Bucket(long at) {
            first = at;
        }

        boolean takes(Rule rule, long at) {
            long length = at - first;
            return at <= last
                    || length < Math.max(SHORTEST_BUCKET, rule.window() / BUCKETS_A_WINDOW)
                    || (length < LONGEST_QUIET_BUCKET && total < rule.volume() / BUCKETS_A_VOLUME);
        }

        void add(long at, long moreHits, long moreTotal, Map<String, Long> moreCauses) {
            last = Math.max(last, at);
            hits += moreHits;
            total += moreTotal;
            if (causes.isEmpty()) {
                causes = moreCauses;
            } else if (!moreCauses.isEmpty()) {
                Map<String, Long> sums = new HashMap<>(causes);
                addTo(sums, moreCauses);
                causes = Map.copyOf(sums);
            }
        }
    }
}
