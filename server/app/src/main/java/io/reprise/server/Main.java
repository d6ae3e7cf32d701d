package io.reprise.server;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Starts the server, or says in one line why it cannot. */
@QuarkusMain
public class Main implements QuarkusApplication {
    private final String host;
    private final int port;

    Main(@ConfigProperty(name = "reprise.host") String host, @ConfigProperty(name = "reprise.port") int port) {
        this.host = host;
        this.port = port;
    }

    public static void main(String[] args) {
        try (Premises premises = Premises.claim(System.getenv())) {
            System.setProperty("reprise.host", premises.host());
            System.setProperty("reprise.port", Integer.toString(premises.port()));
            System.setProperty("reprise.data-dir", premises.dataDir().toString());
            Quarkus.run(Main.class, args);
        } catch (Premises.UnavailableException e) {
            System.err.println("Reprise cannot start: " + e.getMessage());
            System.exit(1);
        }
    }

    @Override
    public int run(String... args) {
        String authority = (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        Logger.getLogger(Main.class).info("Reprise is ready at http://" + authority);
        Quarkus.waitForExit();
        return 0;
    }
}
