package io.reprise.server.access;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** Starts and ends a browser's session. */
@Singleton
class Sessions {
    static final String COOKIE = "reprise_session";

    private final Passes passes;
    private final Origins origins;

    Sessions(Passes passes, Origins origins) {
        this.passes = passes;
        this.origins = origins;
    }

    static Optional<String> secret(HttpServerRequest request) {
        return Optional.ofNullable(request.getCookie(COOKIE)).map(Cookie::getValue);
    }

    void start(HttpServerRequest request, Token token) {
        replace(request, passes.issue(Passes.Kind.SESSION, token).secret(), Passes.Kind.SESSION.lifetime);
    }

    void end(HttpServerRequest request) {
        replace(request, "", Duration.ZERO);
    }

    private void replace(HttpServerRequest request, String secret, Duration lifetime) {
        secret(request).ifPresent(passes::endSession);
        request.response()
                .addCookie(origins.cookie(request, COOKIE, secret, lifetime)
                        .setPath("/")
                        .setSameSite(CookieSameSite.STRICT));
    }
}
