package io.reprise.bench.storm;

/**
 * What one run measured.
 *
 * @param calls begun during the fault
 * @param successes those of them that succeeded at the gateway
 * @param attempts that reached the leaf on their behalf
 * @param mostAttempts that any one call sent to the leaf
 * @param recoverySeconds from the fault's end to the last failed call; infinite for never
 */
record Result(long calls, long successes, long attempts, int mostAttempts, double recoverySeconds) {
    double load() {
        return calls == 0 ? 0 : (double) attempts / calls;
    }

    double success() {
        return calls == 0 ? 1 : (double) successes / calls;
    }
}
