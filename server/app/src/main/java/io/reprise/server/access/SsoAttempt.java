package io.reprise.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.PercentEscaper;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sign-in between leaving for the provider and coming back. All of it is in a cookie, so any node can finish it and
 * strangers who start many cost the server nothing.
 *
 * @param secret never leaves the cookie but as the PKCE verifier; the state and the nonce are hashes of it
 * @param next the UI's route to return to
 */
record SsoAttempt(String secret, String next) {
    static final Duration LIFETIME = Duration.ofMinutes(10);

    /** A cookie holds 4 kB. */
    private static final int LONGEST_NEXT = 2000;

    static SsoAttempt start(@Nullable String next) {
        return new SsoAttempt(Secrets.generate(), route(next));
    }

    /** Empty unless the cookie is of the attempt that has this state. */
    static Optional<SsoAttempt> resume(String cookie, String state) {
        String[] parts = cookie.split("\\.", 2);
        try {
            String next = new String(Base64.getUrlDecoder().decode(parts[parts.length - 1]), UTF_8);
            return Optional.of(new SsoAttempt(parts[0], route(next)))
                    .filter(attempt -> attempt.state().equals(state));
        } catch (IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    /** One cookie for each attempt, so that several tabs can sign in at once. */
    static String cookieName(String state) {
        return "reprise_sso_" + Secrets.hash(state).substring(0, 8);
    }

    /** It only ever follows "/#", so it cannot lead to another site. */
    private static String route(@Nullable String next) {
        if (next == null || !next.startsWith("/")) {
            return "/";
        }
        String escaped = new PercentEscaper("-._~!$&'()*+,;=:@/?%", false).escape(next);
        return escaped.length() <= LONGEST_NEXT ? escaped : "/";
    }

    String cookieValue() {
        return secret + "." + Base64.getUrlEncoder().withoutPadding().encodeToString(next.getBytes(UTF_8));
    }

    String state() {
        return Secrets.hash("state " + secret);
    }

    String nonce() {
        return Secrets.hash("nonce " + secret);
    }
}
