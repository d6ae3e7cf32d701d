package io.reprise.telemetry;

/** Buckets for durations: the first ends at 1 ms, and there are four to each doubling. Every process has the same. */
public final class Latency {
    /** Ends after six weeks. */
    static final int LAST_BUCKET = 127;

    private static final double PER_DOUBLING = 4;

    private Latency() {}

    static int bucketOf(long nanos) {
        return nanos <= 1_000_000 ? 0 : (int) Math.ceil(PER_DOUBLING * Math.log(nanos / 1e6) / Math.log(2));
    }

    /** The longest duration in a bucket. */
    public static double endMillis(int bucket) {
        return Math.pow(2, bucket / PER_DOUBLING);
    }

    /** Within a tenth of every duration in the bucket, except in the first. */
    static double middleMillis(int bucket) {
        return bucket == 0 ? 1 : Math.pow(2, (bucket - 0.5) / PER_DOUBLING);
    }
}
