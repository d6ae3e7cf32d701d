package io.reprise.server.storage;

import io.quarkus.arc.Unremovable;
import io.reprise.server.history.H2File;
import io.smallrye.config.Expressions;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.eclipse.microprofile.config.ConfigProvider;
import org.h2.store.fs.FilePath;

/** Which database the server keeps its data in. Its URL never holds a password, so it may be shown. */
public final class Storage {
    private static final String H2_FILE = "jdbc:h2:file:%s:%s/reprise" + H2File.SETTINGS;

    /** A URL's own parameters win. The timeouts are in seconds, and end the wait for a database that hangs. */
    private static final Map<String, String> POSTGRES_DEFAULTS = Map.of(
            "ApplicationName", "reprise",
            "connectTimeout", "3",
            "loginTimeout", "10",
            "socketTimeout", "30",
            "tcpKeepAlive", "true",
            "logServerErrorDetail", "false");

    private final String url;
    private final Map<String, String> properties;
    private final Connections connections = new Connections();

    private Storage(String url, Map<String, String> properties) {
        this.url = url;
        this.properties = Map.copyOf(properties);
    }

    /**
     * PostgreSQL, as the three {@code REPRISE_DB_*} variables name it. The last two may be empty.
     *
     * @throws IllegalArgumentException with a message for the operator, which repeats nothing of the URL
     */
    public static Storage postgres(String url, String user, String password) {
        PostgresUrl parsed = PostgresUrl.parse(url);
        Map<String, String> properties = new HashMap<>(POSTGRES_DEFAULTS);
        if (parsed.jdbc().contains(",")) {
            properties.put("targetServerType", "primary");
        }
        properties.putAll(parsed.parameters());
        if (!user.isEmpty()) {
            properties.put("user", user);
        }
        if (!password.isEmpty()) {
            properties.put("password", password);
        }
        return new Storage(parsed.jdbc(), properties);
    }

    public static Storage embedded(Path dataDir) {
        FilePath.register(new SyncedFile());
        return new Storage(H2_FILE.formatted(SyncedFile.SCHEME, dataDir.toAbsolutePath()), Map.of());
    }

    /** What the running server is set up with. */
    static Storage configured() {
        String url = setting("reprise.db-url").strip();
        if (url.isEmpty()) {
            return embedded(Path.of(setting("reprise.data-dir")));
        }
        // Main lets only PostgreSQL's URLs through, so this is a test's database in memory.
        if (url.startsWith("jdbc:h2:")) {
            return new Storage(url, Map.of());
        }
        return postgres(url, setting("reprise.db-user").strip(), setting("reprise.db-password"));
    }

    /** A dollar sign in a password is only a dollar sign. */
    private static String setting(String name) {
        return Expressions.withoutExpansion(() -> ConfigProvider.getConfig().getOptionalValue(name, String.class))
                .orElse("");
    }

    public boolean isPostgres() {
        return url.startsWith("jdbc:postgresql:");
    }

    /**
     * A connection outside the pool, for the caller to close. On PostgreSQL a read gives up after 30 seconds, or as soon
     * as the {@link Watchdog} finds the database gone.
     */
    public Connection connect() throws SQLException {
        connections.requireAvailable();
        try {
            return connections.add(open(Map.of()));
        } catch (SQLException e) {
            // Whatever the driver calls it, this is an outage.
            throw new SQLTransientConnectionException(e.getMessage(), "08001", e);
        }
    }

    Connections connections() {
        return connections;
    }

    Connection open(Map<String, String> overrides) throws SQLException {
        Properties given = new Properties();
        given.putAll(properties);
        given.putAll(overrides);
        Driver driver = isPostgres() ? new org.postgresql.Driver() : new org.h2.Driver();
        return Objects.requireNonNull(driver.connect(url, given));
    }

    @Override
    public String toString() {
        return isPostgres() ? "PostgreSQL at " + url.substring("jdbc:postgresql://".length()) : "the embedded database";
    }

    static final class Producer {
        private Producer() {}

        @Produces
        @Singleton
        @Unremovable
        static Storage storage() {
            return configured();
        }
    }
}
