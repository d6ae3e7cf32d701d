package io.reprise.snapshot;

import io.reprise.policy.Policy;
import java.time.Instant;
import java.util.List;

/**
 * A policy and its waived retries, so that an agent lets a waiver expire even with the server away.
 *
 * @param policy what holds once every waiver has expired
 * @param modeWritten whether somebody wrote its {@code mode}, which then wins over the agent's default
 */
public record Rule(Policy policy, List<Waived> waived, boolean modeWritten) {
    public Rule {
        waived = List.copyOf(waived);
    }

    public Rule(Policy policy) {
        this(policy, List.of(), false);
    }

    /** The policy in force at a moment. */
    public Policy at(Instant now) {
        int retries = policy.retries();
        for (Waived each : waived) {
            if (now.isBefore(each.until())) {
                retries = Math.max(retries, each.retries());
            }
        }
        return retries == policy.retries()
                ? policy
                : policy.toBuilder().retries(retries).build();
    }

    /** Retries above the ceiling, allowed for a time. */
    public record Waived(int retries, Instant until) {
        public Waived {
            if (retries < 0 || retries > Policy.MOST_RETRIES) {
                throw new IllegalArgumentException("Waived retries must be between 0 and " + Policy.MOST_RETRIES);
            }
        }
    }
}
