package io.reprise.server.start;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.reprise.server.BadSettingException;
import io.reprise.server.Site;
import io.reprise.server.Variables;
import io.reprise.server.access.AccessSettings;
import io.reprise.server.tls.Tls;
import org.jboss.logging.Logger;

/** Starts the server, or says in one line why it cannot. */
@QuarkusMain
public class Main implements QuarkusApplication {
    private final Site site;

    Main(Site site) {
        this.site = site;
    }

    public static void main(String[] args) {
        Variables variables = Variables.ofThisProcess();
        try (Premises premises = Premises.claim(variables)) {
            Site.check(variables);
            Tls.check(variables);
            AccessSettings.check(variables);
            System.setProperty("reprise.host", premises.host());
            System.setProperty("reprise.port", Integer.toString(premises.port()));
            System.setProperty("reprise.data-dir", premises.dataDir().toString());
            Quarkus.run(Main.class, args);
        } catch (BadSettingException e) {
            System.err.println("Reprise cannot start: " + e.getMessage());
            System.exit(1);
        }
    }

    @Override
    public int run(String... args) {
        Logger.getLogger(Main.class).info("Reprise is ready at " + site.listeningUrl());
        Quarkus.waitForExit();
        return 0;
    }
}
