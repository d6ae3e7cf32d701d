package io.reprise.telemetry;

import java.util.Arrays;

/** The buckets of every {@link Histogram} of one {@link Counts}. Only those that are not empty take up room. */
@SuppressWarnings("EnumOrdinal") // The keys never leave this object.
final class Buckets {
    private static final int BUCKET_BITS = 8;

    private short[] keys = new short[4];
    private long[] calls = new long[4];
    private int size;

    void add(Histogram histogram, int bucket, long amount) {
        int bounded = Math.max(0, Math.min(bucket, histogram.lastBucket()));
        add((short) (histogram.ordinal() << BUCKET_BITS | bounded), amount);
    }

    void add(Buckets other) {
        for (int i = 0; i < other.size; i++) {
            add(other.keys[i], other.calls[i]);
        }
    }

    private void add(short key, long amount) {
        int place = Arrays.binarySearch(keys, 0, size, key);
        if (place >= 0) {
            calls[place] += amount;
            return;
        }
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            calls = Arrays.copyOf(calls, 2 * size);
        }
        place = -place - 1;
        System.arraycopy(keys, place, keys, place + 1, size - place);
        System.arraycopy(calls, place, calls, place + 1, size - place);
        keys[place] = key;
        calls[place] = amount;
        size++;
    }

    void forEach(Histogram histogram, Histogram.Visitor visitor) {
        for (int i = 0; i < size; i++) {
            if (keys[i] >> BUCKET_BITS == histogram.ordinal()) {
                visitor.visit(keys[i] & 0xFF, calls[i]);
            }
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Buckets that
                && Arrays.equals(keys, 0, size, that.keys, 0, that.size)
                && Arrays.equals(calls, 0, size, that.calls, 0, that.size);
    }

    @Override
    public int hashCode() {
        return size;
    }
}
