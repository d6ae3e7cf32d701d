package io.reprise.engine;

import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The policies of an agent with no server: the built-in values, and whatever code sets on top of them. */
public final class LocalPolicies {
    public static final LocalPolicies BUILT_IN = new LocalPolicies(List.of());

    private final List<Change> changes;

    private LocalPolicies(List<Change> changes) {
        this.changes = changes;
    }

    /**
     * Adds a change.
     *
     * @param operation empty for the whole route
     * @throws IllegalArgumentException now, rather than at the first call, if the change is out of range
     */
    public LocalPolicies with(String target, String operation, Consumer<Policy.Builder> change) {
        List<Change> more = new ArrayList<>(changes);
        more.add(new Change(target, operation, change));
        LocalPolicies changed = new LocalPolicies(more);
        changed.routeTo(target, Layer.SERVICE);
        return changed;
    }

    Route routeTo(String target, Layer governing) {
        Policy policy = changed(Policy.builtIn(governing), target, "");
        List<Operation> operations = new ArrayList<>();
        for (Change each : changes) {
            if (each.target.equals(target) && !each.operation.isEmpty()) {
                operations.add(new Operation(each.operation, null, new Rule(changed(policy, target, each.operation))));
            }
        }
        return new Route(governing, false, false, new Rule(policy), operations);
    }

    private Policy changed(Policy base, String target, String operation) {
        Policy.Builder policy = base.toBuilder();
        for (Change each : changes) {
            if (each.target.equals(target) && each.operation.equals(operation)) {
                each.change.accept(policy);
            }
        }
        return policy.build();
    }

    private record Change(String target, String operation, Consumer<Policy.Builder> change) {}
}
