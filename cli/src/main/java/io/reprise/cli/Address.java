package io.reprise.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which server to call and with what token, as the environment has it.
 *
 * @param urls the server's nodes, in the order to try them
 * @param caFile the authorities to trust in place of the JVM's
 */
record Address(List<String> urls, String token, @Nullable String caFile) {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    static Address from(Map<String, String> environment) {
        String set = variable(environment, "REPRISE_URL");
        String local = "http://127.0.0.1:" + requireNonNullElse(variable(environment, "REPRISE_PORT"), "8080");
        List<String> urls = Stream.of(requireNonNullElse(set, local).split(","))
                .map(url -> url.strip().replaceFirst("/+$", ""))
                .toList();
        if (urls.isEmpty() || urls.stream().anyMatch(url -> hostOf(url) == null)) {
            throw new Failure(
                    set != null
                            ? "REPRISE_URL must be an http or https URL with no user name or query, such as http://127.0.0.1:8080, or several with commas between them"
                            : "REPRISE_PORT must be a port number");
        }
        String caFile = variable(environment, "REPRISE_CA_FILE");
        if (caFile != null && !urls.stream().allMatch(url -> url.matches("(?i)https:.*"))) {
            throw new Failure(
                    "REPRISE_CA_FILE is set, but REPRISE_URL is not https, so the token would be sent unencrypted.");
        }
        String tokenFile = variable(environment, "REPRISE_TOKEN_FILE");
        String token = tokenFile != null
                ? InputFile.text("REPRISE_TOKEN_FILE", tokenFile)
                : variable(environment, "REPRISE_TOKEN");
        if (token == null
                && !urls.stream()
                        .allMatch(url ->
                                LOOPBACK.matcher(requireNonNull(hostOf(url))).matches())) {
            // The local admin token must never be sent to another machine.
            throw new Failure("Set REPRISE_TOKEN to a token of the server at " + String.join(", ", urls));
        }
        if (token == null) {
            token = localAdminToken(environment);
        }
        if (!token.matches("[ -~]+")) {
            throw new Failure("The token must be one line of ASCII text. Check REPRISE_TOKEN"
                    + (tokenFile == null ? "." : "_FILE."));
        }
        return new Address(urls, token, caFile);
    }

    /** Whether anything points to a server, or one has ever run on this data directory. */
    static boolean isKnown(Map<String, String> environment) {
        String dataDir = variable(environment, "REPRISE_DATA_DIR");
        return Stream.of("REPRISE_URL", "REPRISE_TOKEN", "REPRISE_TOKEN_FILE", "REPRISE_ADMIN_TOKEN")
                        .anyMatch(name -> variable(environment, name) != null)
                || (dataDir != null && Files.exists(tokenFile(dataDir)));
    }

    private static Path tokenFile(String dataDir) {
        return Path.of(dataDir, "admin-token");
    }

    private static @Nullable String hostOf(String url) {
        try {
            URI uri = new URI(url);
            boolean web = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
            boolean plain = uri.getUserInfo() == null && uri.getQuery() == null && uri.getFragment() == null;
            return web && plain && uri.getPort() <= 65_535 ? uri.getHost() : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    private static String localAdminToken(Map<String, String> environment) {
        String token = variable(environment, "REPRISE_ADMIN_TOKEN");
        if (token != null) {
            return token;
        }
        String dataDir = variable(environment, "REPRISE_DATA_DIR");
        if (dataDir == null) {
            throw new Failure(
                    "There is no token. Set REPRISE_TOKEN, or REPRISE_DATA_DIR to the local server's data directory.");
        }
        Path file = tokenFile(dataDir);
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new Failure(
                    "There is no token: " + file
                            + " cannot be read. Start the server with ./reprise serve, or set REPRISE_TOKEN.",
                    e);
        }
    }

    private static @Nullable String variable(Map<String, String> environment, String name) {
        String value = environment.getOrDefault(name, "").strip();
        return value.isEmpty() ? null : value;
    }

    @Override
    public String toString() {
        return String.join(", ", urls);
    }
}
