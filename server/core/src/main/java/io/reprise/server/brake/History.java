package io.reprise.server.brake;

import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The last few seconds of evidence, by tick of arrival. Every attempt arrives once, however often its agent reports, so
 * sums over it are not biased towards the agents that report most.
 */
final class History {
    /** In ticks, as is every length of time here. */
    static final int SECOND = (int) (1000 / Brake.TICK.toMillis());

    static final int LENGTH = 8 * SECOND;

    private final Evidence[] ticks = new Evidence[LENGTH + 1];
    private int open;
    private int sinceFault = LENGTH;

    History() {
        Arrays.setAll(ticks, i -> new Evidence());
    }

    void add(Evidence report, float weight) {
        ticks[open].add(report, weight);
    }

    /** Closes the tick that reports have been added to. Only closed ticks are read. */
    void tick() {
        sinceFault = ticks[open].faults() > 0 ? 0 : Math.min(LENGTH, sinceFault + 1);
        open = (open + 1) % ticks.length;
        ticks[open].clear();
    }

    boolean hasFaults() {
        return sinceFault < LENGTH;
    }

    Evidence ago(int skipped) {
        return ticks[Math.floorMod(open - 1 - skipped, ticks.length)];
    }

    Evidence last(int length) {
        return before(0, length);
    }

    /** The stretch that ended {@code skipped} ticks ago. */
    Evidence before(int skipped, int length) {
        Evidence sum = new Evidence();
        for (int i = skipped; i < Math.min(LENGTH, skipped + length); i++) {
            sum.add(ago(i), 1);
        }
        return sum;
    }

    /**
     * How far back to go for this many first attempts, up to {@code longest}. It is in whole seconds, since a target that
     * counts its quota by the second fails at the end of each.
     */
    int lengthFor(int firsts, int longest) {
        int length = SECOND;
        while (length < longest && last(length).firsts() < firsts) {
            length += SECOND;
        }
        return length;
    }

    /**
     * The shortest of the last 1, 2, 4... ticks that shows something, or null. A sharp change shows in a short stretch
     * and a slight one in a long stretch, so each is found about as soon as it can be.
     */
    @Nullable
    Evidence find(int shortest, int longest, Predicate<Evidence> shows) {
        Evidence sum = new Evidence();
        int end = Math.min(LENGTH, longest);
        for (int length = 1; length <= end; length++) {
            sum.add(ago(length - 1), 1);
            if (length >= shortest && (Integer.bitCount(length) == 1 || length == end) && shows.test(sum)) {
                return sum;
            }
        }
        return null;
    }
}
