package io.reprise.link;

import java.net.URI;
import java.util.List;
import java.util.Locale;

/** What matters of the server's URL. Anything else in it, such as a password, stays out of logs and file names. */
record ServerAddress(String host, int port, boolean tls) {
    static List<ServerAddress> of(List<URI> urls) {
        return urls.stream().map(ServerAddress::of).distinct().toList();
    }

    private static ServerAddress of(URI url) {
        boolean tls = "https".equalsIgnoreCase(url.getScheme());
        int port = url.getPort() >= 0 ? url.getPort() : tls ? 443 : 80;
        return new ServerAddress(url.getHost().toLowerCase(Locale.ROOT), port, tls);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
