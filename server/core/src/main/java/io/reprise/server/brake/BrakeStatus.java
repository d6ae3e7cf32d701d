package io.reprise.server.brake;

import io.reprise.server.policy.model.BrakeMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The brake's state for one operation of a target, with its evidence.
 *
 * @param operation empty for calls that name none
 * @param summary one sentence for people
 * @param retriesStopped whether the brake is refusing retries
 * @param beyondBudget whether it lets retries exceed local budgets
 * @param stateSeconds how long it has been in this state
 * @param nextTrialSeconds how soon retries will be tried again at the latest, if that is set
 * @param recent the last second, or up to 8 where calls are few
 * @param retriesOff what was measured with retries off, if the state rests on a trial
 * @param retriesOn what was measured with retries on, likewise
 * @param agents how many have reported lately
 * @param agentsSetAside those left out of the evidence, because they fail far more than the rest
 * @param servicesSpared callers that are not braked, because their own attempts succeed
 */
public record BrakeStatus(
        String target,
        String operation,
        BrakeMode mode,
        BrakeState state,
        String summary,
        boolean retriesStopped,
        boolean beyondBudget,
        long stateSeconds,
        @Nullable Long nextTrialSeconds,
        BrakeReading recent,
        @Nullable BrakeReading retriesOff,
        @Nullable BrakeReading retriesOn,
        int agents,
        int agentsSetAside,
        List<String> servicesSpared) {}
