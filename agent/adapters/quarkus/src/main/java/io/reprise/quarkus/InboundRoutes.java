package io.reprise.quarkus;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.reprise.Reprise;
import io.reprise.chain.Inbound;
import io.reprise.chain.Marks;
import io.reprise.http.HttpCall;
import io.smallrye.common.vertx.VertxContext;
import io.vertx.core.Context;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads each request's marks, and marks its response. They are kept in the request's own Vert.x context rather than on a
 * thread, since an event loop serves many requests at once.
 */
@Singleton
class InboundRoutes {
    /** Ahead of Quarkus's own filters, the highest of which is CORS at 300. */
    private static final int PRIORITY = 1000;

    private static final List<String> MARKS = List.of(Marks.RETRY, Marks.TIMEOUT_MS, Marks.SPENT);

    void install(@Observes Filters filters, Reprise reprise) {
        filters.register(routing -> begin(routing, reprise), PRIORITY);
    }

    /** The request that this thread is serving. */
    static @Nullable Inbound current() {
        Context context = Vertx.currentContext();
        // Quarkus refuses to read locals from a root context, which no request owns.
        return context == null || !VertxContext.isDuplicatedContext(context) ? null : context.getLocal(Inbound.class);
    }

    private static void begin(RoutingContext routing, Reprise reprise) {
        // A rerouted request passes this way again.
        if (current() == null) {
            MultiMap headers = routing.request().headers();
            Inbound inbound = reprise.inbound(headers::get);
            if (inbound.isGateway()) {
                MARKS.forEach(headers::remove);
            }
            Vertx.currentContext().putLocal(Inbound.class, inbound);
            routing.addHeadersEndHandler(nothing -> mark(routing, inbound));
            // Not when the caller hangs up: work that carries on is still bound by its marks.
            routing.addBodyEndHandler(nothing -> inbound.end());
        }
        routing.next();
    }

    private static void mark(RoutingContext routing, Inbound inbound) {
        HttpServerResponse response = routing.response();
        Throwable uncaught = routing.failure();
        if (uncaught != null && response.getStatusCode() == 500) {
            response.setStatusCode(inbound.statusOf(uncaught));
        }
        if (inbound.isGateway()) {
            MARKS.forEach(response.headers()::remove);
        } else if (inbound.isSpent() && HttpCall.isFailure(response.getStatusCode())) {
            response.headers().set(Marks.SPENT, Marks.SET);
        }
    }
}
