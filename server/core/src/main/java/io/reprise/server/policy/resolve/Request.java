package io.reprise.server.policy.resolve;

import static java.util.Objects.requireNonNullElse;

import io.reprise.http.HttpCall;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request, as much of it as picks its policy.
 *
 * @param host in lower case; null if only a path is given
 * @param path decoded as for matching
 */
public record Request(String method, @Nullable String host, int port, String path) {
    /** {@link URI} takes a host with an underscore for no host at all, though other clients call it. */
    private static final Pattern AUTHORITY = Pattern.compile("(?:.*@)?([^:@]+)(?::(\\d{1,5}))?");

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the URL. */
    public static Request of(String method, String url) {
        // The query picks nothing, and is often pasted with characters that are not escaped.
        URI uri = parse(url.strip().replaceFirst("(?s)[?#].*", ""));
        String verb = method.toUpperCase(Locale.ROOT);
        String path = HttpCall.path(requireNonNullElse(uri.getRawPath(), ""));
        if (uri.getScheme() == null && uri.getRawAuthority() == null && path.startsWith("/")) {
            return new Request(verb, null, -1, path);
        }
        if ("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme())) {
            if (uri.getHost() != null) {
                return new Request(verb, uri.getHost().toLowerCase(Locale.ROOT), HttpCall.portOf(uri), path);
            }
            Matcher authority = AUTHORITY.matcher(requireNonNullElse(uri.getAuthority(), ""));
            if (authority.matches()) {
                int port = authority.group(2) == null ? HttpCall.portOf(uri) : Integer.parseInt(authority.group(2));
                return new Request(verb, authority.group(1).toLowerCase(Locale.ROOT), port, path);
            }
        }
        throw new IllegalArgumentException(
                "must be an http or https URL with a host, such as http://payments/refunds/7");
    }

    private static URI parse(String url) {
        try {
            return new URI(url);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(
                    "is not a URL: " + e.getReason() + " at character " + (e.getIndex() + 1), e);
        }
    }
}
