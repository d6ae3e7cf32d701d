package io.reprise.server.api;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.Context;
import io.vertx.core.http.HttpServerRequest;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Refuses a body that is too large, whether or not its length is declared. */
class BodyLimit {
    static final int LARGEST = 8 << 20;

    private static final long LINGER_MILLIS = 5_000;

    @ServerRequestFilter
    void limit(ContainerRequestContext request) throws IOException {
        if (request.getLength() <= LARGEST) {
            byte[] body = request.getEntityStream().readNBytes(LARGEST + 1);
            if (body.length <= LARGEST) {
                request.setEntityStream(new ByteArrayInputStream(body));
                return;
            }
        }
        throw new ApiException(413, "too-large", "A request body may be at most " + (LARGEST >> 20) + " MiB.");
    }

    /** Many clients read no answer until they have sent everything, so a refused body is discarded for a while. */
    static void discardWhatIsUnread(@Observes Filters filters) {
        filters.register(
                http -> {
                    HttpServerRequest request = http.request();
                    if (http.normalizedPath().startsWith("/api/")) {
                        Context loop = http.vertx().getOrCreateContext();
                        http.addEndHandler(answered -> loop.runOnContext(later -> {
                            if (!request.isEnded()) {
                                long timer = http.vertx()
                                        .setTimer(
                                                LINGER_MILLIS,
                                                id -> request.connection().close());
                                request.handler(discarded -> {})
                                        .endHandler(end -> http.vertx().cancelTimer(timer))
                                        .resume();
                            }
                        }));
                    }
                    http.next();
                },
                200);
    }
}
