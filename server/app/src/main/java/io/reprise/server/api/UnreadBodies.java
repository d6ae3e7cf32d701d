package io.reprise.server.api;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.Context;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;

/** Many clients read no answer until they have sent everything, so what is left of a refused body is discarded. */
final class UnreadBodies {
    private static final long LINGER_MILLIS = 5_000;

    private UnreadBodies() {}

    static void install(@Observes Filters filters) {
        filters.register(
                http -> {
                    if (http.normalizedPath().startsWith("/api/")) {
                        Context loop = http.vertx().getOrCreateContext();
                        http.addEndHandler(answered -> loop.runOnContext(later -> discard(http)));
                    }
                    http.next();
                },
                200);
    }

    private static void discard(RoutingContext http) {
        HttpServerRequest request = http.request();
        // A paused request does not count as ended, even when all of it has arrived.
        if (request.isEnded() || request.resume().isEnded()) {
            return;
        }
        request.handler(discarded -> {});
        http.vertx().setTimer(LINGER_MILLIS, timer -> {
            if (!request.isEnded()) {
                request.connection().close();
            }
        });
    }
}
