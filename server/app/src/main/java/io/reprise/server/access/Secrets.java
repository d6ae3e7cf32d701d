package io.reprise.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.reprise.server.BadSettingException;
import java.security.SecureRandom;
import java.util.Base64;

final class Secrets {
    private static final int SHORTEST = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    /** The prefix lets secret scanners find one, and keeps it from starting with a dash. */
    static String generate() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return "rps_" + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    /** For a secret that a person has chosen. A right one is never throttled, so it must be beyond guessing. */
    static void requireLong(String name, String secret) {
        if (secret.strip().length() < SHORTEST) {
            throw new BadSettingException(
                    name + " must be at least " + SHORTEST + " random characters. 'openssl rand -hex 24' makes one.");
        }
    }

    /** A fast hash is enough for 256 random bits. Space around a pasted secret is not part of it. */
    static String hash(String secret) {
        return Hashing.sha256().hashString(secret.strip(), UTF_8).toString();
    }
}
