package io.reprise.server.alert;

import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is so at one moment, for the kinds of rule that do not watch traffic.
 *
 * @param services those with an agent connected
 * @param braked the targets to which the brake is refusing retries, each with its reason
 * @param isCalled whether the brake has lately heard of calls to a target
 */
public record FleetState(Map<String, Agents> services, Map<String, String> braked, Predicate<String> isCalled) {

    /**
     * A service's connected agents.
     *
     * @param behind those that do not hold their latest policies
     * @param rejection why one of them refused these, if any did
     */
    public record Agents(
            int connected, int behind, @Nullable String rejection) {
        public Agents plus(Agents more) {
            return new Agents(
                    connected + more.connected, behind + more.behind, rejection != null ? rejection : more.rejection);
        }
    }
}
