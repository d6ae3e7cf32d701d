package io.reprise.server.policy.model;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * Where alerts are sent. The URL and secret are accepted but never given back, and what is omitted stays as it was.
 * A stored receiver always has a type and a URL.
 *
 * @param secret written empty, it removes the stored one
 */
public record Receiver(
        @Nullable ReceiverType type,
        @Nullable String url,
        @Nullable String secret) implements Entry {

    /** What to store when this is written over an earlier receiver, or over none. */
    public Receiver over(@Nullable Receiver earlier) {
        Receiver old = requireNonNullElse(earlier, new Receiver(ReceiverType.WEBHOOK, null, null));
        return new Receiver(
                type == null ? old.type : type,
                url == null ? old.url : url,
                secret == null ? old.secret : Canonical.unless("", secret));
    }

    public Receiver withoutSecrets() {
        return new Receiver(type, null, null);
    }

    @Override
    public String toString() {
        return "Receiver[" + type + "]";
    }
}
