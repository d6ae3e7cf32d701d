package io.reprise.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.Base64;

final class Secrets {
    static final int SHORTEST_ADVISED = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    /** The prefix lets secret scanners find one, and keeps it from starting with a dash. */
    static String generate() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return "rps_" + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    /** Only a chosen admin token can be. */
    static boolean isGuessable(String secret) {
        return secret.strip().length() < SHORTEST_ADVISED;
    }

    /** A fast hash is enough for 256 random bits. Space around a pasted secret is not part of it. */
    static String hash(String secret) {
        return Hashing.sha256().hashString(secret.strip(), UTF_8).toString();
    }
}
