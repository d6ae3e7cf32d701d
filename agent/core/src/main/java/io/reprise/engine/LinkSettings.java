package io.reprise.engine;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where an agent's policies come from.
 *
 * @param servers the nodes of one server; empty if the agent runs on its snapshot file alone
 * @param token empty if there is none
 * @param tokenFile wins over {@code token}
 * @param caFile the only authorities to trust, or null for the JVM's
 * @param snapshotFile a snapshot shipped with the deployment, used while there is no better one
 */
public record LinkSettings(
        List<URI> servers,
        String token,
        @Nullable Path tokenFile,
        @Nullable Path caFile,
        Path cacheDirectory,
        @Nullable Path snapshotFile) {
    private static final int MOST_SERVERS = 16;

    public LinkSettings {
        if (!servers.isEmpty() && token.isEmpty() && tokenFile == null) {
            throw new IllegalStateException("A server needs an agent token: give it with token(...), tokenFile(...),"
                    + " REPRISE_TOKEN or REPRISE_TOKEN_FILE");
        }
        if (tokenFile == null && !token.isEmpty() && !isToken(token)) {
            throw new IllegalArgumentException("The token has a space or a character that no token has");
        }
        for (URI server : servers) {
            if (caFile != null && !"https".equalsIgnoreCase(server.getScheme())) {
                throw new IllegalArgumentException("A CA file is set, but the URL of " + server.getHost()
                        + " is not https, so the token would be sent unencrypted");
            }
        }
    }

    /** Whether the text could be a token. */
    public static boolean isToken(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) <= ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return !text.isEmpty();
    }

    /** Reads URLs that are separated by commas. */
    public static List<URI> parseServers(String list) {
        List<URI> servers = new ArrayList<>();
        for (String each : list.split(",", -1)) {
            if (!each.isBlank()) {
                servers.add(parseServer(each.strip()));
            }
        }
        if (servers.isEmpty() || servers.size() > MOST_SERVERS) {
            throw new IllegalArgumentException(
                    "Give the server 1 to " + MOST_SERVERS + " URLs, separated by commas, not " + servers.size());
        }
        return List.copyOf(servers);
    }

    private static URI parseServer(String text) {
        try {
            URI url = new URI(text);
            boolean web = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            // A second URL after some other separator would pass for a part of the first one's path.
            if (web
                    && url.getHost() != null
                    && url.getPort() <= 65_535
                    && !url.getRawPath().contains("://")) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw notAUrl(text, e);
        }
        throw notAUrl(text, null);
    }

    private static IllegalArgumentException notAUrl(String text, @Nullable Throwable cause) {
        return new IllegalArgumentException(
                "The server's URL must look like http://host:8080 or https://host, with commas between several, not "
                        + text,
                cause);
    }

    @Override
    public String toString() {
        return "LinkSettings[servers=" + servers + "]";
    }
}
