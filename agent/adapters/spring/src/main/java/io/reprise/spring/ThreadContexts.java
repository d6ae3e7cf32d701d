package io.reprise.spring;

import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import io.micrometer.context.ThreadLocalAccessor;
import io.reprise.call.ContextCarrier;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.spring.http.Internals;
import io.reprise.spring.reactive.Monos;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Carries the MDC, and whatever Micrometer's context propagation knows of, such as the trace, into later attempts. */
final class ThreadContexts {
    private ThreadContexts() {}

    static ContextCarrier carrier() {
        ContextCarrier logging = Internals.isPresent("org.slf4j.MDC") ? new Logging() : () -> Runnable::run;
        return Internals.isPresent("io.micrometer.context.ContextSnapshot") ? new Propagated(logging) : logging;
    }

    private static final class Logging implements ContextCarrier {
        @Override
        public Executor capture() {
            Map<String, String> captured = MDC.getCopyOfContextMap();
            return task -> {
                Map<String, String> before = MDC.getCopyOfContextMap();
                install(captured);
                try {
                    task.run();
                } finally {
                    install(before);
                }
            };
        }

        private static void install(@Nullable Map<String, String> context) {
            if (context == null) {
                MDC.clear();
            } else {
                MDC.setContextMap(context);
            }
        }
    }

    private static final class Propagated implements ContextCarrier {
        private final ContextSnapshotFactory snapshots =
                ContextSnapshotFactory.builder().build();
        private final ContextCarrier logging;

        Propagated(ContextCarrier logging) {
            this.logging = logging;
            ContextRegistry.getInstance().registerThreadLocalAccessor(new ScopeAccessor());
        }

        @Override
        public Executor capture() {
            Executor logged = logging.capture();
            ContextSnapshot snapshot = snapshots.captureAll();
            return task -> logged.execute(snapshot.wrap(task));
        }
    }

    /** Lets Reactor's automatic propagation and Spring's task decorator move a request's marks between threads. */
    private static final class ScopeAccessor implements ThreadLocalAccessor<Scope> {
        @Override
        public Object key() {
            return Monos.SCOPE;
        }

        @Override
        public @Nullable Scope getValue() {
            return ThreadScopes.get().current();
        }

        @Override
        public void setValue(Scope scope) {
            ThreadScopes.get().swap(scope);
        }

        @Override
        public void setValue() {
            ThreadScopes.get().swap(null);
        }
    }
}
