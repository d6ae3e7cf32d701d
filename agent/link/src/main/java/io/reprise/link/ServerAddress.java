package io.reprise.link;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What matters of the server's URL. Anything else in it, such as a password, stays out of logs and file names. */
record ServerAddress(String host, int port, boolean tls) {
    static List<ServerAddress> of(List<URI> urls) {
        List<ServerAddress> distinct = new ArrayList<>();
        for (URI url : urls) {
            ServerAddress address = of(url);
            if (!distinct.contains(address)) {
                distinct.add(address);
            }
        }
        return distinct;
    }

    private static ServerAddress of(URI url) {
        boolean tls = "https".equalsIgnoreCase(url.getScheme());
        int port = url.getPort() >= 0 ? url.getPort() : tls ? 443 : 80;
        return new ServerAddress(url.getHost().toLowerCase(Locale.ROOT), port, tls);
    }

    /** By hand, as linking a record's own would add tens of milliseconds to start-up. */
    @Override
    public boolean equals(Object other) {
        return other instanceof ServerAddress that && host.equals(that.host) && port == that.port && tls == that.tls;
    }

    @Override
    public int hashCode() {
        return host.hashCode() + port;
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
