package io.reprise.server.access;

import com.google.common.net.InetAddresses;
import io.reprise.server.Site;
import io.reprise.server.Variables;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Optional;

/** Who sent a request and to what address, seen through the trusted proxies. */
@Singleton
class Origins {
    private final Proxies proxies = Proxies.read(Variables.ofThisProcess());
    private final Site site;

    Origins(Site site) {
        this.site = site;
    }

    InetAddress client(HttpServerRequest request) {
        return proxies.client(peer(request), request.headers().getAll("X-Forwarded-For"));
    }

    /** The server's URL, for a browser to come back to. */
    String publicUrl(HttpServerRequest request) {
        return site.statedUrl().orElseGet(() -> scheme(request) + "://" + authority(request));
    }

    /** A cookie that scripts cannot read, and that stays on TLS if the browser is using it. */
    Cookie cookie(HttpServerRequest request, String name, String value, Duration lifetime) {
        boolean secure =
                scheme(request).equals("https") || site.publicUrl().equalsIgnoreCase("https://" + authority(request));
        return Cookie.cookie(name, value)
                .setMaxAge(lifetime.toSeconds())
                .setHttpOnly(true)
                .setSecure(secure);
    }

    private String scheme(HttpServerRequest request) {
        return forwarded(request, "X-Forwarded-Proto")
                        .map("https"::equalsIgnoreCase)
                        .orElse(request.isSSL())
                ? "https"
                : "http";
    }

    private String authority(HttpServerRequest request) {
        return forwarded(request, "X-Forwarded-Host").orElseGet(() -> String.valueOf(request.authority()));
    }

    /** The first of several values is from the proxy that the browser spoke to. */
    private Optional<String> forwarded(HttpServerRequest request, String header) {
        return Optional.ofNullable(request.getHeader(header))
                .filter(value -> proxies.includes(peer(request)))
                .map(value -> value.split(",", 2)[0].strip());
    }

    private static InetAddress peer(HttpServerRequest request) {
        return InetAddresses.forString(request.remoteAddress().hostAddress().replaceFirst("%.*", ""));
    }
}
