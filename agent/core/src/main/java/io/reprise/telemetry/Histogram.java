package io.reprise.telemetry;

/** The ways in which calls that were retried are sorted into buckets, when they end. Add new ones last. */
public enum Histogram {
    /** From the start of the first attempt to the end of the call, in the buckets of {@link Latency}. */
    LATENCY(Latency.LAST_BUCKET),
    /** Calls that succeeded, by the number of the retry that did. */
    RESCUED_AT(Counts.LAST_RETRY),
    /** Calls that failed, by the number of their last retry. */
    FAILED_AT(Counts.LAST_RETRY);

    private final int lastBucket;

    Histogram(int lastBucket) {
        this.lastBucket = lastBucket;
    }

    /** It also takes whatever is beyond it. */
    public int lastBucket() {
        return lastBucket;
    }

    /** Is shown each bucket that is not empty, the lowest first. */
    public interface Visitor {
        void visit(int bucket, long calls);
    }
}
