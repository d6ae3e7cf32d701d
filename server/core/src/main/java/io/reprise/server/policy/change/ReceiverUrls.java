package io.reprise.server.policy.change;

import io.reprise.server.policy.model.LinkLocal;
import io.reprise.server.policy.model.ReceiverType;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges a receiver's URL without looking up any name, and without quoting it. */
final class ReceiverUrls {
    private static final Pattern WEB = Pattern.compile("(?i)https?://.*");
    private static final Pattern MAIL = Pattern.compile("(?i)smtps?://[^/?#]+/?");

    /** No name ends in a number. Resolvers disagree on what octal, hex and short forms mean. */
    private static final Pattern NUMERIC = Pattern.compile("(?i)(.*\\.)?(\\d+|0x\\p{XDigit}*)\\.?");

    private static final Pattern PLAIN_ADDRESS = Pattern.compile("\\[.*]|((0|[1-9]\\d{0,2})\\.){3}(0|[1-9]\\d{0,2})");

    private ReceiverUrls() {}

    static @Nullable String problem(ReceiverType type, String url) {
        boolean mail = type == ReceiverType.EMAIL;
        String expected = mail
                ? "must be an smtp or smtps URL with a host and no user name or path, such as smtp://mail.example.com:587"
                : "must be an http or https URL with a host and no user name, such as https://example.com/hook";
        try {
            URI uri = new URI(url);
            String host = uri.getHost();
            if (!(mail ? MAIL : WEB).matcher(url).matches()
                    || host == null
                    || uri.getUserInfo() != null
                    || uri.getPort() == 0
                    || uri.getPort() > 65_535) {
                return expected;
            }
            if (PLAIN_ADDRESS.matcher(host).matches()) {
                return LinkLocal.covers(InetAddress.getByName(host))
                        ? "has a link-local address, which is refused"
                        : null;
            }
            return NUMERIC.matcher(host).matches()
                    ? "has an ambiguous address; write four decimal numbers without leading zeros, such as 10.0.0.7"
                    : null;
        } catch (URISyntaxException | UnknownHostException e) {
            return expected;
        }
    }
}
