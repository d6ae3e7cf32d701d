package io.reprise.server.policy;

import io.reprise.policy.Layer;
import io.reprise.snapshot.Declaration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What agents have said about themselves in code. A stored layer wins over all of it. */
public interface Declarations {
    Declarations NONE = new Declarations() {
        @Override
        public @Nullable Layer layerOf(String service) {
            return null;
        }

        @Override
        public Collection<Declaration> targetsOf(String service) {
            return List.of();
        }

        @Override
        public Set<Layer> layersDeclaredFor(String target) {
            return Set.of();
        }

        @Override
        public boolean knows(String service) {
            return false;
        }
    };

    /** The layer that a service's agents declare for the service itself. */
    @Nullable
    Layer layerOf(String service);

    /** The targets that a service's agents have announced. */
    Collection<Declaration> targetsOf(String service);

    /** Every layer that any caller declares for a target. */
    Set<Layer> layersDeclaredFor(String target);

    /** Whether any agent has connected as this service or announced it as a target. */
    boolean knows(String service);
}
