package io.reprise.server.brake;

/** A share of some attempts, and what can be said of it with confidence. Counts are weighted, and so not whole. */
record Rate(double hits, double of) {
    /** Standard errors. The brake looks several times a second, so it must rarely be fooled by any one look. */
    static final double SURE = 3;

    /** For a question that is asked over and over for minutes, of a target that has already passed a trial. */
    static final double VERY_SURE = 4;

    /** For judgements that are cheap to get wrong. */
    private static final double LIKELY = 2;

    Rate {
        of = Math.max(0, of);
        hits = Math.max(0, Math.min(hits, of));
    }

    double value() {
        return of == 0 ? 0 : hits / of;
    }

    boolean isSurelyAbove(double share) {
        return of > 0 && bound(-SURE) > share;
    }

    boolean isSurelyBelow(double share) {
        return of > 0 && bound(SURE) < share;
    }

    boolean isLikelyBelow(double share) {
        return of > 0 && bound(LIKELY) < share;
    }

    boolean isLikelyAbove(Rate other, double margin) {
        return of > 0 && other.of > 0 && bound(-LIKELY) > other.bound(LIKELY) + margin;
    }

    /** The two-proportion z-test. */
    boolean isAbove(Rate other, double errors) {
        if (of == 0 || other.of == 0) {
            return false;
        }
        double pooled = (hits + other.hits) / (of + other.of);
        return value() - other.value() > errors * Math.sqrt(pooled * (1 - pooled) * (1 / of + 1 / other.of));
    }

    /** One end of the Wilson interval, which stays sound for small counts and for shares near 0 or 1. */
    private double bound(double z) {
        return (hits + z * z / 2 + z * Math.sqrt(hits * (of - hits) / of + z * z / 4)) / (of + z * z);
    }
}
