package io.reprise.server.notify;

import java.net.InetAddress;
import java.net.URI;
import java.util.Locale;

/** A receiver's URL, and the checked address at which to reach it. */
record Endpoint(URI url, InetAddress address) {

    /** What the certificate must name. */
    String host() {
        return url.getHost().replaceAll("^\\[|]$", "");
    }

    int port() {
        return url.getPort() > 0
                ? url.getPort()
                : switch (scheme()) {
                    case "http" -> 80;
                    case "https" -> 443;
                    case "smtps" -> 465;
                    default -> 587;
                };
    }

    boolean startsWithTls() {
        return scheme().endsWith("s");
    }

    private String scheme() {
        return url.getScheme().toLowerCase(Locale.ROOT);
    }
}
