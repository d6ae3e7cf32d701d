package io.reprise.server.history;

import java.time.Instant;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The time axis of a chart. Steps begin at multiples of their length, so that a chart keeps its shape from one refresh to
 * the next.
 *
 * @param step in seconds, a multiple of the resolution's
 */
public record Axis(Resolution resolution, Instant from, Instant to, int step) {
    private static final int[] ROUND_STEPS = {1, 2, 5, 10, 30, 60, 120, 300, 600, 1_800, 3_600};
    private static final int USUAL_POINTS = 360;
    private static final int MOST_POINTS = 3_000;

    /** So that "the last 15 minutes" by a client's clock is still drawn in seconds. */
    private static final int SLACK_SECONDS = 60;

    /**
     * The finest axis that the history can fill.
     *
     * @param wanted a step in seconds, which is lengthened if it has to be; null for a few hundred points
     * @param secondsSince see {@link Archive#secondsSince()}. It yields to a wanted step.
     */
    public static Axis of(Instant from, Instant to, @Nullable Integer wanted, Instant now, Instant secondsSince) {
        long first = from.getEpochSecond();
        long end = Math.min(to.getEpochSecond(), now.getEpochSecond());
        Resolution finest = Arrays.stream(Resolution.values())
                .filter(each -> now.getEpochSecond() - first <= each.kept().toSeconds() + SLACK_SECONDS)
                .filter(each -> each != Resolution.SECOND || wanted != null || !from.isBefore(secondsSince))
                .findFirst()
                .orElse(Resolution.HOUR);
        long least = wanted == null
                ? round(ceiling(end - first, USUAL_POINTS) / USUAL_POINTS)
                : Math.max(wanted, ceiling(end - first, MOST_POINTS) / MOST_POINTS);
        int step = (int) ceiling(least, finest.seconds());
        Resolution resolution = Arrays.stream(Resolution.values())
                .filter(each -> step % each.seconds() == 0)
                .reduce(finest, (finer, coarser) -> coarser);
        // A few seconds in progress would always look like a dip. A longer step has heard enough to give a rate.
        long last = resolution == Resolution.SECOND
                ? Math.min(ceiling(end, step), floor(now.getEpochSecond(), step))
                : ceiling(end, step);
        long start = Math.min(floor(first, step), last - step);
        return new Axis(resolution, Instant.ofEpochSecond(start), Instant.ofEpochSecond(last), step);
    }

    private static long round(long seconds) {
        return IntStream.of(ROUND_STEPS)
                .asLongStream()
                .filter(each -> each >= seconds)
                .findFirst()
                .orElse(ceiling(seconds, Resolution.HOUR.seconds()));
    }

    private static long floor(long value, long unit) {
        return value - Math.floorMod(value, unit);
    }

    private static long ceiling(long value, long unit) {
        return floor(value + unit - 1, unit);
    }
}
