package io.reprise.server;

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
        listening = (TlsFiles.areNamed(variables) ? "https://" : "http://")
                + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
        stated = statedUrl(variables);
    }

    /** Throws a {@link BadSettingException} if the public URL will not do. */
    public static void check(Variables variables) {
        statedUrl(variables);
    }

    private static Optional<String> statedUrl(Variables variables) {
        return variables.url("REPRISE_PUBLIC_URL").map(url -> url.toString().replaceAll("/+$", ""));
    }

    public String listeningUrl() {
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
