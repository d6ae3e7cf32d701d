package io.reprise.server.cluster;

import jakarta.inject.Singleton;
import java.util.Set;
import java.util.UUID;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Names this run of this server. */
@Singleton
class ThisNode {
    final String id = UUID.randomUUID().toString().substring(0, 13).replace("-", "");
    final String address;

    ThisNode(@ConfigProperty(name = "reprise.host") String host, @ConfigProperty(name = "reprise.port") int port) {
        boolean everyInterface = Set.of("0.0.0.0", "::", "[::]").contains(host);
        address = (everyInterface ? System.getenv().getOrDefault("HOSTNAME", host) : host) + ":" + port;
    }
}
