package io.reprise.server.canary;

/**
 * A test that may be looked at after every round. It bets a fortune of 1 on scores from -1 to 1. If their expectation is
 * never positive, the chance that the fortune ever reaches N is at most 1/N (Ville's inequality). A score is bounded, so
 * the worst of rounds cannot even double it.
 */
final class Wager {
    /** The shares of a purse that are staked each round: one for faint harm, one for plain. */
    private static final double[] STAKES = {0.3, 0.9};

    /** Far more than any verdict needs. It keeps a purse finite, and lets old evidence fade. */
    private static final double LARGEST_PURSE = 1e9;

    private final double[] purses = new double[STAKES.length];
    private long rounds;

    void play(double score) {
        rounds++;
        // The fortune is brought in by instalments that sum to 1, so harm that starts late still finds some to bet.
        double instalment = 1.0 / rounds / (rounds + 1) / STAKES.length;
        for (int i = 0; i < STAKES.length; i++) {
            purses[i] = Math.min(LARGEST_PURSE, (purses[i] + instalment) * (1 + STAKES[i] * score));
        }
    }

    double fortune() {
        return purses[0] + purses[1];
    }

    long rounds() {
        return rounds;
    }
}
