package io.reprise.server.policy.resolve;

import io.reprise.policy.Layer;
import io.reprise.server.policy.model.BrakeMode;
import io.reprise.server.policy.model.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The policy in force for a route or operation at one moment, and why.
 *
 * @param retries what a failing call gets now: after ceiling and waivers, and 0 during a pause
 * @param layer the layer that governs the route
 * @param cap that layer's cap
 * @param ceiling the most retries that may be written here now, given the cap, the target's limit and waivers
 * @param policy every field, as it stands apart from pauses
 * @param notes where the outcome differs from what was written
 */
public record Explanation(
        String caller,
        String target,
        @Nullable String operation,
        int retries,
        int attempts,
        Layer layer,
        int cap,
        int ceiling,
        boolean external,
        BrakeMode brake,
        Settings policy,
        List<ResolvedValue> values,
        List<String> notes,
        List<FleetPause> pauses) {

    Explanation withNotesFirst(List<String> first) {
        return new Explanation(
                caller,
                target,
                operation,
                retries,
                attempts,
                layer,
                cap,
                ceiling,
                external,
                brake,
                policy,
                values,
                Stream.concat(first.stream(), notes.stream()).toList(),
                pauses);
    }
}
