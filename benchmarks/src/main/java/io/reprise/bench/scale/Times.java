package io.reprise.bench.scale;

import static io.reprise.bench.Figures.rank;

import java.util.List;

/** In milliseconds. Of a hundred or fewer, the 99th percentile is the slowest or the next to it. */
public record Times(double median, double p99) {
    static Times of(List<Double> millis) {
        return new Times(rank(millis, 0.5), rank(millis, 0.99));
    }

    static double millisSince(long nanos) {
        return Math.round((System.nanoTime() - nanos) / 1e5) / 10.0;
    }

    @Override
    public String toString() {
        return "%7.1f %7.1f".formatted(median, p99);
    }
}
