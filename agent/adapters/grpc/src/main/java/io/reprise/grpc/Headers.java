package io.reprise.grpc;

import io.grpc.Metadata;
import io.reprise.chain.Marks;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Metadata by name, as the engine asks for it. */
final class Headers {
    static final String IDEMPOTENCY_KEY = "idempotency-key";
    static final String PREVIOUS_ATTEMPTS = "grpc-previous-rpc-attempts";
    static final String PUSHBACK = "grpc-retry-pushback-ms";

    /** Bounded, since every name is a constant of Reprise's. */
    private static final Map<String, Metadata.Key<String>> KEYS = new ConcurrentHashMap<>();

    private static final List<Metadata.Key<String>> MARKS =
            List.of(key(Marks.RETRY), key(Marks.TIMEOUT_MS), key(Marks.SPENT), key(PREVIOUS_ATTEMPTS));

    private Headers() {}

    static @Nullable String get(Metadata metadata, String name) {
        return metadata.get(key(name));
    }

    static void set(Metadata metadata, String name, String value) {
        remove(metadata, name);
        metadata.put(key(name), value);
    }

    static void remove(Metadata metadata, String name) {
        metadata.discardAll(key(name));
    }

    /** Marks copied from an inbound call would stand in for this one's own. */
    static void removeMarks(Metadata metadata) {
        MARKS.forEach(metadata::discardAll);
    }

    static Metadata copy(Metadata metadata) {
        Metadata copy = new Metadata();
        copy.merge(metadata);
        return copy;
    }

    private static Metadata.Key<String> key(String name) {
        Metadata.Key<String> known = KEYS.get(name);
        return known != null
                ? known
                : KEYS.computeIfAbsent(name, absent -> Metadata.Key.of(absent, Metadata.ASCII_STRING_MARSHALLER));
    }
}
