package io.reprise.server;

import io.reprise.server.tls.Tls;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Where the server is found. Neither URL ends with a slash. */
@Singleton
public class Site {
    private final String listening;
    private final Optional<String> stated;

    Site(@ConfigProperty(name = "reprise.host") String host, @ConfigProperty(name = "reprise.port") int port) {
        Variables variables = Variables.ofThisProcess();
        listening = (Tls.isOn(variables) ? "https://" : "http://")
                + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
        stated = statedUrl(variables);
    }

    static Optional<String> statedUrl(Variables variables) {
        return variables.url("REPRISE_PUBLIC_URL").map(url -> url.toString().replaceAll("/+$", ""));
    }

    String listeningUrl() {
        return listening;
    }

    /** The public URL, if the operator has set one. */
    public Optional<String> statedUrl() {
        return stated;
    }

    /** For links that people follow. */
    public String publicUrl() {
        return stated.orElse(listening);
    }
}
