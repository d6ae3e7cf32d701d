package io.reprise.policy;

import static io.reprise.policy.InvalidPolicyException.require;

/**
 * One process's allowance of retries to one target. A retry costs a token, or two after a timeout, and a retry that
 * succeeds earns one back.
 *
 * @param tokens the most the process can hold, and what it starts with
 * @param perSuccess what a call earns by succeeding on its first attempt
 */
public record Budget(int tokens, double perSuccess) {
    public static final Budget BUILT_IN = new Budget(10, 0.25);

    public Budget {
        require(tokens >= 2 && tokens <= 10_000, "budget.tokens", "must be between 2 and 10000");
        require(perSuccess >= 0.001 && perSuccess <= 10, "budget.perSuccess", "must be between 0.001 and 10");
    }
}
