package io.reprise.telemetry;

import io.reprise.decision.Reason;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A mergeable aggregate of what happened on a route. Not safe for concurrent use. */
@SuppressWarnings("EnumOrdinal") // The arrays never leave this process.
public final class Counts {
    /** Distinct causes kept; any more are counted as {@link #OTHER_CAUSE}. */
    public static final int MOST_CAUSES = 16;

    public static final String OTHER_CAUSE = "(other)";

    /** Later retries are counted with this one. */
    public static final int LAST_RETRY = 10;

    private static final Reason[] REASONS = Reason.values();
    private static final int COUNTERS = Counter.values().length;

    private final long[] values = new long[COUNTERS + REASONS.length];
    private @Nullable Map<String, Long> causes;
    private @Nullable Buckets buckets;

    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    /** Failed calls that ended for this reason. */
    public long ended(Reason reason) {
        return values[COUNTERS + reason.ordinal()];
    }

    /** Failed attempts by cause: a status, a network error or an exception's class. */
    public Map<String, Long> causes() {
        return causes == null ? Map.of() : Collections.unmodifiableMap(causes);
    }

    public long failedCalls() {
        long sum = 0;
        for (Reason reason : REASONS) {
            sum += ended(reason);
        }
        return sum;
    }

    private long retriesRefused() {
        long sum = 0;
        for (Reason reason : REASONS) {
            sum += reason.isRefusal() ? ended(reason) : 0;
        }
        return sum;
    }

    /** Retries made plus retries refused. Alerts watch this, since a working brake hides the retries made. */
    public long retriesWanted() {
        return get(Counter.RETRIES) + retriesRefused();
    }

    /** Calls that made at least this many retries, from 1. */
    public long reached(int retry) {
        return within(Histogram.RESCUED_AT, retry, LAST_RETRY) + within(Histogram.FAILED_AT, retry, LAST_RETRY);
    }

    /** Calls that this retry, from 1, made succeed. */
    public long rescuedBy(int retry) {
        return within(Histogram.RESCUED_AT, retry, retry);
    }

    /** How long retried calls took at a quantile such as 0.99, to within a tenth; null if there were none. */
    public @Nullable Double latencyMillis(double quantile) {
        long all = within(Histogram.LATENCY, 0, Latency.LAST_BUCKET);
        long[] toPass = {Math.max(1, (long) Math.ceil(quantile * all))};
        int[] found = {0};
        forEach(Histogram.LATENCY, (bucket, calls) -> {
            if (toPass[0] > 0) {
                found[0] = bucket;
                toPass[0] -= calls;
            }
        });
        return all == 0 ? null : Latency.middleMillis(found[0]);
    }

    /** The calls in the buckets from {@code first} to {@code last}. */
    public long within(Histogram histogram, int first, int last) {
        long[] sum = {0};
        forEach(histogram, (bucket, calls) -> sum[0] += bucket >= first && bucket <= last ? calls : 0);
        return sum[0];
    }

    public void forEach(Histogram histogram, Histogram.Visitor visitor) {
        if (buckets != null) {
            buckets.forEach(histogram, visitor);
        }
    }

    /** Puts a call that ended after one or more retries in each {@link Histogram}. */
    public Counts addRetried(int retries, boolean rescued, long nanos) {
        return add(rescued ? Histogram.RESCUED_AT : Histogram.FAILED_AT, retries, 1)
                .add(Histogram.LATENCY, Latency.bucketOf(nanos), 1)
                .add(Counter.RETRIED_MILLIS, Math.round(nanos / 1e6));
    }

    public Counts add(Histogram histogram, int bucket, long calls) {
        if (calls != 0) {
            buckets().add(histogram, bucket, calls);
        }
        return this;
    }

    public Counts add(Counter counter, long amount) {
        values[counter.ordinal()] += amount;
        return this;
    }

    public Counts add(Reason ending, long amount) {
        values[COUNTERS + ending.ordinal()] += amount;
        return this;
    }

    public Counts addCause(String cause, long amount) {
        if (causes == null) {
            causes = new TreeMap<>();
        }
        boolean fits = causes.size() < MOST_CAUSES || causes.containsKey(cause);
        causes.merge(fits ? cause : OTHER_CAUSE, amount, Long::sum);
        return this;
    }

    /** Only the counters and endings, which is far quicker than with the causes and histograms. */
    public void addTotals(Counts other) {
        for (int i = 0; i < values.length; i++) {
            values[i] += other.values[i];
        }
    }

    public Counts add(Counts other) {
        addTotals(other);
        if (other.causes != null) {
            other.causes.forEach(this::addCause);
        }
        if (other.buckets != null) {
            buckets().add(other.buckets);
        }
        return this;
    }

    private Buckets buckets() {
        if (buckets == null) {
            buckets = new Buckets();
        }
        return buckets;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Counts that
                && Arrays.equals(values, that.values)
                && causes().equals(that.causes())
                && Objects.equals(buckets, that.buckets);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        Map<Object, Long> shown = new LinkedHashMap<>();
        Arrays.stream(Counter.values()).forEach(counter -> shown.put(counter, get(counter)));
        Arrays.stream(REASONS).forEach(reason -> shown.put(reason, ended(reason)));
        shown.values().removeIf(value -> value == 0);
        shown.putAll(causes());
        for (Histogram histogram : Histogram.values()) {
            forEach(histogram, (bucket, calls) -> shown.put(histogram + " " + bucket, calls));
        }
        return shown.toString();
    }
}
