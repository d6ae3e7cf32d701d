package io.reprise.quarkus;

import io.reprise.chain.Chain;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import java.util.Map;
import org.eclipse.microprofile.context.spi.ThreadContextProvider;
import org.eclipse.microprofile.context.spi.ThreadContextSnapshot;
import org.jspecify.annotations.Nullable;

/** Carries a request's marks into Mutiny's callbacks and a {@code ManagedExecutor}'s tasks. */
public final class ChainPropagation implements ThreadContextProvider {
    @Override
    public ThreadContextSnapshot currentContext(Map<String, String> properties) {
        return snapshotOf(ThreadScopes.get().current());
    }

    @Override
    public ThreadContextSnapshot clearedContext(Map<String, String> properties) {
        return snapshotOf(null);
    }

    @Override
    public String getThreadContextType() {
        return "Reprise";
    }

    private static ThreadContextSnapshot snapshotOf(@Nullable Scope scope) {
        return () -> Chain.enter(scope)::close;
    }
}
