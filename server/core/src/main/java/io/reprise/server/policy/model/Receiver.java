package io.reprise.server.policy.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where alerts are sent. The URL, secret, username, password and token are accepted but never given back. What is
 * omitted stays as it was, and what is written empty is removed. A stored receiver always has a type and a URL.
 *
 * @param secret signs a webhook
 * @param username with the password, logs in to Alertmanager or a mail server
 * @param token a bearer token for Alertmanager
 * @param from an email's sender
 * @param to an email's recipients
 * @param plaintext whether mail and credentials may travel without TLS
 */
public record Receiver(
        @Nullable ReceiverType type,
        @Nullable String url,
        @Nullable String secret,
        @Nullable String username,
        @Nullable String password,
        @Nullable String token,
        @Nullable String from,
        @Nullable List<String> to,
        @Nullable Boolean plaintext)
        implements Entry {
    private static final Receiver BLANK = new Receiver(null, null, null, null, null, null, null, null, null);

    /** Pasted values, and YAML's block scalars, come with white space around them. A password's may be meant. */
    public Receiver {
        url = stripped(url);
        secret = stripped(secret);
        username = stripped(username);
        token = stripped(token);
        from = stripped(from);
        to = to == null ? null : to.stream().map(String::strip).distinct().toList();
    }

    /**
     * What to store when this is written over an earlier receiver, or over none. Nothing carries over to another type,
     * and neither a password, a token nor leave to go without TLS carries over to another URL.
     */
    public Receiver over(@Nullable Receiver earlier) {
        Receiver old = earlier == null || (type != null && type != earlier.type) ? BLANK : earlier;
        Receiver samePlace = url == null || url.equals(old.url) ? old : BLANK;
        return new Receiver(
                type != null ? type : requireNonNullElse(old.type, ReceiverType.WEBHOOK),
                latest(url, old.url, ""),
                latest(secret, old.secret, ""),
                latest(username, old.username, ""),
                latest(password, samePlace.password, ""),
                latest(token, samePlace.token, ""),
                latest(from, old.from, ""),
                latest(to, old.to, List.of()),
                latest(plaintext, samePlace.plaintext, false));
    }

    /** The username goes too, since some mail providers use a key as one. */
    public Receiver withoutSecrets() {
        return new Receiver(type, null, null, null, null, null, from, to, plaintext);
    }

    public boolean allowsPlaintext() {
        return requireNonNullElse(plaintext, false);
    }

    @Override
    public String toString() {
        return "Receiver[" + type + "]";
    }

    private static <T> @Nullable T latest(@Nullable T written, @Nullable T stored, T removal) {
        return written == null ? stored : Canonical.unless(removal, written);
    }

    private static @Nullable String stripped(@Nullable String text) {
        return text == null ? null : text.strip();
    }
}
