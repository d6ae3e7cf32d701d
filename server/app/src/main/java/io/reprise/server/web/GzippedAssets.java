package io.reprise.server.web;

import com.google.common.io.Resources;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import java.io.IOException;
import java.net.URL;

/** Sends the web UI's script as its build has gzipped it. Doing that for each browser would stall the agents' streams. */
final class GzippedAssets {
    private GzippedAssets() {}

    static void install(@Observes Router router) {
        router.getWithRegex("/assets/[\\w-]+\\.js").blockingHandler(GzippedAssets::send, false);
    }

    private static void send(RoutingContext http) {
        URL gzipped = GzippedAssets.class.getResource("/META-INF/resources" + http.normalizedPath() + ".gz");
        String accepted = http.request().getHeader(HttpHeaders.ACCEPT_ENCODING);
        if (gzipped == null || accepted == null || !accepted.contains("gzip")) {
            http.next();
            return;
        }
        try {
            http.response()
                    .putHeader(HttpHeaders.CONTENT_TYPE, "text/javascript;charset=UTF-8")
                    .putHeader(HttpHeaders.CONTENT_ENCODING, "gzip")
                    .putHeader(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING)
                    // Its name changes with its content.
                    .putHeader(HttpHeaders.CACHE_CONTROL, "public, immutable, max-age=31536000")
                    .end(Buffer.buffer(Resources.toByteArray(gzipped)));
        } catch (IOException e) {
            http.fail(e);
        }
    }
}
