package io.reprise.server.access;

import io.quarkus.runtime.StartupEvent;
import io.reprise.server.OwnerOnly;
import io.smallrye.config.Expressions;
import jakarta.enterprise.event.Observes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.microprofile.config.Config;
import org.jboss.logging.Logger;

/** Gives the server its first admin, so that it is closed from the first start. */
final class AdminToken {
    private static final Logger LOG = Logger.getLogger(AdminToken.class);

    private AdminToken() {}

    static void install(@Observes StartupEvent start, Config config, Tokens tokens) throws IOException {
        // A dollar sign in a secret is only a dollar sign.
        String secret = Expressions.withoutExpansion(() -> config.getOptionalValue("reprise.admin-token", String.class))
                .orElse("");
        if (secret.isBlank()) {
            Path file = Path.of(config.getValue("reprise.data-dir", String.class), "admin-token");
            secret = readOrGenerate(file);
            LOG.info("The admin token is in " + file);
        } else if (Secrets.isGuessable(secret)) {
            LOG.warn("REPRISE_ADMIN_TOKEN is short enough to guess. Use at least " + Secrets.SHORTEST_ADVISED
                    + " random characters.");
        }
        tokens.installBuiltIn(secret);
    }

    static String readOrGenerate(Path file) throws IOException {
        // An empty file, as a crash between creating and writing leaves, must not become an empty token.
        if (!Files.exists(file) || Files.readString(file).isBlank()) {
            Files.deleteIfExists(file);
            Files.writeString(Files.createFile(file, OwnerOnly.file()), Secrets.generate() + "\n");
        }
        return Files.readString(file).strip();
    }
}
