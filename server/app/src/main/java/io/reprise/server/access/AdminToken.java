package io.reprise.server.access;

import io.quarkus.runtime.StartupEvent;
import io.reprise.server.OwnerOnly;
import io.reprise.server.cluster.SharedState;
import io.reprise.server.cluster.Topic;
import io.reprise.server.storage.Storage;
import io.smallrye.config.Expressions;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.microprofile.config.Config;
import org.jboss.logging.Logger;

/** Gives the server its first admin, so that it is closed from the first start. */
@Singleton
final class AdminToken {
    private static final Logger LOG = Logger.getLogger(AdminToken.class);

    private final Tokens tokens;
    private final SharedState shared;
    private final Storage storage;

    AdminToken(Tokens tokens, SharedState shared, Storage storage) {
        this.tokens = tokens;
        this.shared = shared;
        this.storage = storage;
    }

    /** Nodes take turns, so that two which start at once do not each generate a token. */
    void install(@Observes StartupEvent start, Config config) {
        shared.change(Topic.ADMIN_TOKEN, () -> {
            try {
                choose(config).ifPresent(tokens::installBuiltIn);
                return true;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Empty on a node that keeps the token of the cluster it has joined. */
    private Optional<String> choose(Config config) throws IOException {
        // A dollar sign in a secret is only a dollar sign.
        String secret = Expressions.withoutExpansion(() -> config.getOptionalValue("reprise.admin-token", String.class))
                .orElse("");
        if (secret.isBlank()) {
            Path file = Path.of(config.getValue("reprise.data-dir", String.class), "admin-token");
            if (storage.isPostgres()
                    && tokens.hasBuiltInOtherThan(
                            Files.exists(file) ? Files.readString(file).strip() : "")) {
                LOG.info(
                        "This database already has an admin token, which stays. To replace it, set REPRISE_ADMIN_TOKEN.");
                return Optional.empty();
            }
            secret = readOrGenerate(file);
            LOG.info("The admin token is in " + file);
        }
        Secrets.requireLong("The admin token", secret);
        return Optional.of(secret);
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
