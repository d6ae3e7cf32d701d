package io.reprise;

import io.reprise.call.ContextCarrier;
import io.reprise.call.RetryEvent;
import io.reprise.engine.Engine;
import io.reprise.engine.EngineSettings;
import io.reprise.engine.LinkProvider;
import io.reprise.engine.LinkSettings;
import io.reprise.engine.LocalPolicies;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Names;
import io.reprise.snapshot.Operation;
import io.reprise.time.Timekeeper;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Sets up a {@link Reprise}. Where a setting has an environment variable, that is its default. */
public final class RepriseBuilder {
    private final List<Consumer<RetryEvent>> listeners = new ArrayList<>();
    private @Nullable String service = environment("REPRISE_SERVICE");
    private @Nullable String server = environment("REPRISE_URL");
    private @Nullable String token = environment("REPRISE_TOKEN");
    private @Nullable Path tokenFile = path(environment("REPRISE_TOKEN_FILE"));
    private @Nullable Path caFile = path(environment("REPRISE_CA_FILE"));
    private @Nullable Path cacheDirectory = path(environment("REPRISE_CACHE_DIR"));
    private @Nullable Path snapshotFile = path(environment("REPRISE_SNAPSHOT"));
    private @Nullable Layer layer;
    private @Nullable ContextCarrier carrier;
    private Mode defaultMode = Mode.ENFORCE;
    private LocalPolicies local = LocalPolicies.BUILT_IN;
    private Timekeeper time = Timekeeper.system();
    private RandomGenerator random = () -> ThreadLocalRandom.current().nextLong();

    RepriseBuilder() {}

    /** This application's name on the server. Required. {@code REPRISE_SERVICE}. */
    public RepriseBuilder service(String name) {
        service = name;
        return this;
    }

    /**
     * The server's URL, such as {@code http://localhost:8080}, or null for none. For a cluster, its nodes' URLs with
     * commas between them. {@code REPRISE_URL}.
     */
    public RepriseBuilder server(@Nullable String url) {
        server = nonBlank(url);
        return this;
    }

    /** Like {@link #server(String)}. */
    public RepriseBuilder server(URI url) {
        return server(url.toString());
    }

    /** An agent token for this service, in place of any token file. {@code REPRISE_TOKEN}. */
    public RepriseBuilder token(@Nullable String secret) {
        token = nonBlank(secret);
        if (token != null) {
            tokenFile = null;
        }
        return this;
    }

    /** A file that holds the token, in place of any other. It may change at any time. {@code REPRISE_TOKEN_FILE}. */
    public RepriseBuilder tokenFile(@Nullable Path file) {
        tokenFile = file;
        return this;
    }

    /** PEM certificates to trust for {@code https}, in place of the JVM's trust store. {@code REPRISE_CA_FILE}. */
    public RepriseBuilder caFile(@Nullable Path file) {
        caFile = file;
        return this;
    }

    /** Declares this service's own layer. A layer stored on the server wins. */
    public RepriseBuilder layer(Layer own) {
        layer = own;
        return this;
    }

    /** Where the last good snapshot is kept. {@code REPRISE_CACHE_DIR}, or else {@code ~/.cache/reprise}. */
    public RepriseBuilder cacheDirectory(Path directory) {
        cacheDirectory = directory;
        return this;
    }

    /** A snapshot shipped with the deployment, for when there is no server and no cache. {@code REPRISE_SNAPSHOT}. */
    public RepriseBuilder snapshot(@Nullable Path file) {
        snapshotFile = file;
        return this;
    }

    /** Changes a route's built-in policy. It applies only with no server and no snapshot, as in tests. */
    public RepriseBuilder policy(String target, Consumer<Policy.Builder> change) {
        local = local.with(Names.require("target", target), "", change);
        return this;
    }

    /** Like {@link #policy(String, Consumer)}, for whole transactions on a database. */
    public RepriseBuilder transactions(String database, Consumer<Policy.Builder> change) {
        return policy(database, Operation.TRANSACTIONS, change);
    }

    /** Like {@link #policy(String, Consumer)}, for one operation. */
    public RepriseBuilder policy(String target, String operation, Consumer<Policy.Builder> change) {
        local = local.with(Names.require("target", target), Names.require("operation", operation), change);
        return this;
    }

    /** The mode of every policy that sets none. Start in {@code OBSERVE} while another library still retries. */
    public RepriseBuilder defaultMode(Mode mode) {
        defaultMode = mode;
        return this;
    }

    /** Adds a listener. It runs on the call's thread, so keep it quick. What it throws is logged and goes no further. */
    public RepriseBuilder listener(Consumer<RetryEvent> listener) {
        listeners.add(listener);
        return this;
    }

    /** Carries thread-bound context into the retries of asynchronous calls. */
    public RepriseBuilder context(ContextCarrier contextCarrier) {
        carrier = contextCarrier;
        return this;
    }

    /** Replaces real time and randomness, for tests. */
    public RepriseBuilder time(Timekeeper timekeeper, RandomGenerator randomness) {
        time = timekeeper;
        random = randomness;
        return this;
    }

    /** Returns at once: the agent connects in the background. */
    public Reprise build() {
        if (service == null) {
            throw new IllegalStateException("Name this application with service(...) or REPRISE_SERVICE");
        }
        boolean linked = server != null || snapshotFile != null;
        Engine engine = new Engine(new EngineSettings(
                Names.require("service", service),
                layer,
                linked ? null : local,
                time,
                random,
                List.copyOf(listeners),
                carrier));
        engine.setDefaultMode(defaultMode);
        if (linked) {
            LinkSettings settings = linkSettings();
            LinkProvider provider = ServiceLoader.load(LinkProvider.class, Reprise.class.getClassLoader())
                    .findFirst()
                    .orElse(null);
            if (provider == null) {
                throw new IllegalStateException(
                        "A server or a snapshot needs io.reprise:reprise-agent, not reprise-core alone");
            }
            engine.attach(provider.open(settings, engine));
        }
        return new Reprise(engine);
    }

    private LinkSettings linkSettings() {
        return new LinkSettings(
                server == null ? List.of() : LinkSettings.parseServers(server),
                token == null ? "" : token,
                tokenFile,
                caFile,
                cacheDirectory != null ? cacheDirectory : home().resolve(".cache/reprise"),
                snapshotFile);
    }

    /** JDK 17 gives "?" for a container's user that has no account. */
    private static Path home() {
        String home = System.getProperty("user.home");
        return Path.of("?".equals(home) ? System.getenv().getOrDefault("HOME", "/") : home);
    }

    private static @Nullable String environment(String name) {
        return nonBlank(System.getenv(name));
    }

    /** Secrets read from files often end in a newline. */
    private static @Nullable String nonBlank(@Nullable String value) {
        return value == null || value.isBlank() ? null : value.strip();
    }

    private static @Nullable Path path(@Nullable String value) {
        return value == null ? null : Path.of(value);
    }
}
