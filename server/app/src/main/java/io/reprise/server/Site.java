package io.reprise.server;

import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Where the server is found. Neither URL ends with a slash. */
@Singleton
public class Site {
    private final String listening;
    private final String linked;

    Site(
            @ConfigProperty(name = "reprise.host") String host,
            @ConfigProperty(name = "reprise.port") int port,
            @ConfigProperty(name = "reprise.public-url") Optional<String> publicUrl) {
        listening = "http://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
        linked = publicUrl.orElse(listening).replaceAll("/+$", "");
    }

    String listeningUrl() {
        return listening;
    }

    /** For links that people follow. */
    public String publicUrl() {
        return linked;
    }
}
