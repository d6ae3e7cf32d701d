package io.reprise.server.agents;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.reprise.policy.Layer;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What code says of a service: its own layer, and its targets by name. */
record Declared(@Nullable Layer layer, Map<String, Declaration> targets) {
    static final Declared NOTHING = new Declared(null, Map.of());

    /** As many as an agent tells apart. */
    static final int MOST_TARGETS = 2_000;

    /** A service's agents mostly declare the same. Then they share one copy, and comparing them costs nothing. */
    private static final Interner<Map<String, Declaration>> SHARED = Interners.newWeakInterner();

    /** Adds or replaces targets, passing over invalid names and new targets once there are {@code most}. */
    Declared plus(Collection<Declaration> more, int most) {
        Map<String, Declaration> all = new HashMap<>(targets);
        for (Declaration each : more) {
            if (Names.problem(each.target()) == null && (all.size() < most || all.containsKey(each.target()))) {
                all.put(each.target(), each);
            }
        }
        return new Declared(layer, SHARED.intern(Map.copyOf(all)));
    }

    /** This layer, and those of these targets that {@code other} lacks or declares differently. */
    Declared beyond(Declared other) {
        if (targets.equals(other.targets)) {
            return new Declared(layer, Map.of());
        }
        Map<String, Declaration> differing = new HashMap<>();
        targets.forEach((name, each) -> {
            if (!each.equals(other.targets.get(name))) {
                differing.put(name, each);
            }
        });
        return new Declared(layer, differing);
    }

    /** These declarations laid over {@code other}'s. */
    Declared over(Declared other, int most) {
        return new Declared(layer, other.targets).plus(targets.values(), most);
    }
}
