package io.reprise.telemetry;

import io.reprise.decision.Reason;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A mergeable aggregate of what happened on a route. Not safe for concurrent use. */
@SuppressWarnings("EnumOrdinal") // The arrays never leave this process.
public final class Counts {
    /** Distinct causes kept; any more are counted as {@link #OTHER_CAUSE}. */
    public static final int MOST_CAUSES = 16;

    public static final String OTHER_CAUSE = "(other)";

    private static final Reason[] REASONS = Reason.values();
    private static final int COUNTERS = Counter.values().length;

    private final long[] values = new long[COUNTERS + REASONS.length];
    private @Nullable Map<String, Long> causes;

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

    public long retriesRefused() {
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

    public Counts add(Counts other) {
        for (int i = 0; i < values.length; i++) {
            values[i] += other.values[i];
        }
        other.causes().forEach(this::addCause);
        return this;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Counts that && Arrays.equals(values, that.values) && causes().equals(that.causes());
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
        return shown.toString();
    }
}
