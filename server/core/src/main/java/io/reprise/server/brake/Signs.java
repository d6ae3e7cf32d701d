package io.reprise.server.brake;

/** What a stretch of evidence shows. Every threshold that the brake judges a target by is here. */
final class Signs {
    /** Below this failure rate retries add about a tenth to the load, which is left to budgets. */
    static final double TROUBLE = 0.1;

    /** Above this, retries add half as much load again. */
    private static final double COSTLY = 1.0 / 3;

    /** Above this, a rescued call takes more than four attempts. */
    static final double DOWN = 0.75;

    /** A target that serves all but this share of its calls in the end is not short of capacity. */
    private static final double LOST = 0.05;

    /** The share of its successes that an attempt must lose for the change to be more than drift. */
    private static final double MATERIAL = 0.1;

    private static final int FEWEST_FAULTS = 5;
    private static final int FEWEST_TIMED = 40;

    /** Latency that doubles by less than this may only be a busier target, not a queue that keeps growing. */
    private static final double QUEUE_MILLIS = 50;

    private Signs() {}

    static boolean isTroubled(Evidence seen) {
        return seen.faults() >= FEWEST_FAULTS && seen.failing().isSurelyAbove(TROUBLE);
    }

    /** Whether retries may be doing harm, so that it is worth losing a few calls to find out. */
    static boolean needsTrial(Evidence seen) {
        if (!isTroubled(seen)) {
            return false;
        }
        boolean shortOfCapacity = losesCalls(seen) && seen.failing().isSurelyAbove(2 * TROUBLE);
        return shortOfCapacity || seen.failing().isSurelyAbove(COSTLY) || isFutile(seen);
    }

    static boolean losesCalls(Evidence seen) {
        return seen.lost().isSurelyAbove(LOST);
    }

    static boolean failsMore(Evidence seen, Evidence than, double errors) {
        return seen.failing().isAbove(than.failing(), errors)
                && 1 - seen.failing().value()
                        < (1 - MATERIAL) * (1 - than.failing().value());
    }

    /** A queue turns overload into latency for seconds before anything more fails. */
    static boolean isSlower(Evidence seen, Evidence than) {
        return isTimed(seen)
                && isTimed(than)
                && seen.latencyMillis() > than.latencyMillis() + Math.max(than.latencyMillis(), QUEUE_MILLIS);
    }

    static boolean isImproving(Evidence earlier, Evidence later) {
        double fall = earlier.latencyMillis() - later.latencyMillis();
        boolean draining = fall > Math.max(QUEUE_MILLIS / 2, MATERIAL * earlier.latencyMillis());
        return draining || failsMore(earlier, later, Rate.SURE);
    }

    static boolean isTimed(Evidence seen) {
        return seen.timed() >= FEWEST_TIMED;
    }

    /**
     * Whether retries fail even where first attempts succeed, as when the same requests always fail. Not if a minority
     * of attempts just get no answer: those callers have lost their way to the target, and a retry above gets round it.
     */
    static boolean isFutile(Evidence seen) {
        boolean someCallersCutOff =
                seen.unanswered().value() > 0.5 && seen.failing().value() < 0.5;
        return isTroubled(seen) && seen.retriesFailing().isSurelyAbove(DOWN) && !someCallersCutOff;
    }

    /** Whether most of the failures have gone, and not just for a lucky moment. */
    static boolean hasRecovered(Evidence seen, Evidence from) {
        return from.failing().isAbove(seen.failing(), Rate.SURE)
                && seen.failing().value() < from.failing().value() / 4;
    }
}
