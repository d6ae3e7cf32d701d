package io.reprise.server.policy.resolve;

import io.reprise.policy.InvalidPolicyException;
import io.reprise.policy.Layer;
import io.reprise.server.policy.model.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds written values that the engine would refuse, by asking the engine's own records. */
public final class Ranges {
    private static final Step BUILT_IN = Resolver.builtIn(Layer.SERVICE);

    private Ranges() {}

    /** What is wrong, by the dotted path of each field. */
    public static Map<String, String> problems(Settings settings) {
        List<Step> steps = List.of(BUILT_IN, new Step(Level.ROUTE, "", null, settings));
        Map<String, String> problems = new LinkedHashMap<>();
        for (Field<?> field : Field.ALL) {
            if (field.in(settings) != null) {
                try {
                    Merge alone = new Merge(steps, each -> each == field);
                    alone.policy();
                    alone.breaker();
                } catch (InvalidPolicyException e) {
                    problems.put(field.path(), e.problem());
                }
            }
        }
        return problems;
    }
}
