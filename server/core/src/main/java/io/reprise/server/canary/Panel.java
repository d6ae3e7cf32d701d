package io.reprise.server.canary;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One cohort's recent values, by agent, to tell a sick agent from a harmful change. Agents share a few seats, which bounds
 * memory and gives quiet agents enough calls between them to have a value.
 */
final class Panel {
    static final int SEATS = 9;

    /** What each round leaves of the weight of those before it. */
    private static final double FADE = 0.9;

    /** Turns a median absolute deviation into a standard deviation. */
    private static final double NORMAL_SCALE = 1.48;

    private final Tally[] seats = new Tally[SEATS];

    Panel() {
        Arrays.fill(seats, Tally.NONE);
    }

    void add(Metric metric, Round.Side side) {
        Arrays.setAll(seats, seat -> seats[seat].times(FADE).plus(metric.of(side.seat(seat))));
    }

    /** What a round has from the half of the seats that did best before it. A choice made by the past biases nothing. */
    Tally betterHalf(Metric metric, Round.Side side) {
        List<Integer> bestFirst = IntStream.range(0, SEATS)
                .filter(seat -> metric.of(side.seat(seat)).count() > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(seat -> seats[seat].count() == 0 ? 0 : seats[seat].mean()))
                .toList();
        return bestFirst.stream()
                .limit((bestFirst.size() + 1) / 2)
                .map(seat -> metric.of(side.seat(seat)))
                .reduce(Tally.NONE, Tally::plus);
    }

    /** Whether most of this cohort is above the other, by the least effect and by more than the other's agents differ. */
    boolean isAbove(Panel other, Metric metric) {
        double[] ours = values();
        double[] theirs = other.values();
        if (ours.length == 0 || theirs.length == 0) {
            return false;
        }
        double usual = median(theirs);
        double spread = NORMAL_SCALE
                * median(Arrays.stream(theirs)
                        .map(value -> Math.abs(value - usual))
                        .sorted()
                        .toArray());
        double chance = 3 * spread * Math.sqrt(1.0 / ours.length + 1.0 / theirs.length);
        return median(ours) - usual > Math.max(metric.leastEffect(usual), chance);
    }

    /** Sorted, and without seats whose agents have left or hardly call. */
    private double[] values() {
        double busiest = Arrays.stream(seats).mapToDouble(Tally::count).max().orElse(0);
        return Arrays.stream(seats)
                .filter(seat -> seat.count() > busiest / 10)
                .mapToDouble(Tally::mean)
                .sorted()
                .toArray();
    }

    /** The lower of two middle values, so that one of two agents is not most. */
    private static double median(double[] sorted) {
        return sorted[(sorted.length - 1) / 2];
    }
}
