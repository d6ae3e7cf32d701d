package io.reprise.engine;

import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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
        changed.routeTo(target, Layer.SERVICE, Layer.DATABASE);
        return changed;
    }

    Route routeTo(String target, @Nullable Layer caller, @Nullable Layer declared) {
        Layer governing = Layer.governing(caller, declared);
        Rule own = rule(new Rule(Policy.builtIn(governing)), target, "");
        Map<String, Rule> bases = new LinkedHashMap<>();
        changes.stream()
                .filter(each -> each.target.equals(target) && !each.operation.isEmpty())
                .forEach(each -> bases.put(each.operation, own));
        if (governing == Layer.DATABASE) {
            Policy transactions = Policy.forTransactions(Layer.governing(caller, null)).toBuilder()
                    .budget(own.policy().budget())
                    .mode(own.policy().mode())
                    .build();
            bases.put(Operation.TRANSACTIONS, new Rule(transactions, List.of(), own.modeWritten()));
        }
        List<Operation> operations = new ArrayList<>();
        bases.forEach((name, base) -> operations.add(new Operation(name, null, rule(base, target, name))));
        return new Route(governing, false, false, own, operations);
    }

    private Rule rule(Rule base, String target, String operation) {
        // Only a change that writes "enforce" can turn an observing policy into an enforcing one.
        Policy observing = base.policy().toBuilder().mode(Mode.OBSERVE).build();
        boolean modeWritten =
                base.modeWritten() || changed(observing, target, operation).mode() == Mode.ENFORCE;
        return new Rule(changed(base.policy(), target, operation), List.of(), modeWritten);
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
