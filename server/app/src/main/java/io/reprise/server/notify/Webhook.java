package io.reprise.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.reprise.chain.Hints;
import io.reprise.decision.Failure;
import io.reprise.server.policy.model.Receiver;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes one attempt at one webhook. Exception messages can hold the URL, so none is ever passed on. */
final class Webhook {
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(TIMEOUT)
            .build();

    /** Empty if the receiver took it. */
    Optional<Miss> post(@Nullable Receiver receiver, String id, String payload, Instant now)
            throws InterruptedException {
        if (receiver == null || receiver.url() == null) {
            return Optional.of(Miss.refused("The receiver has been deleted"));
        }
        try {
            URI url = URI.create(receiver.url());
            // The JVM caches the answer, so the client then connects to an address that was checked.
            if (isForbidden(InetAddress.getAllByName(url.getHost()))) {
                return Optional.of(Miss.refused("The receiver's address is link-local, which is refused"));
            }
            HttpResponse<InputStream> response = http.send(
                    request(url, receiver.secret(), id, payload, now), HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return judge(response, now);
        } catch (IOException | RuntimeException e) {
            Failure failure = Failure.of(e).vouchedFor();
            return Optional.of(new Miss("The request failed: " + failure.cause(), failure));
        }
    }

    /** Cloud machines hand out their credentials on link-local addresses. */
    static boolean isForbidden(InetAddress... addresses) {
        return Arrays.stream(addresses).anyMatch(InetAddress::isLinkLocalAddress);
    }

    private static HttpRequest request(URI url, @Nullable String secret, String id, String payload, Instant now) {
        String timestamp = Long.toString(now.getEpochSecond());
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .header("User-Agent", "Reprise")
                .header("webhook-id", id)
                .header("webhook-timestamp", timestamp)
                .POST(HttpRequest.BodyPublishers.ofString(payload));
        if (secret != null) {
            byte[] key = Base64.getDecoder().decode(secret.replaceFirst("^whsec_", ""));
            byte[] mac = Hashing.hmacSha256(key)
                    .hashString(id + "." + timestamp + "." + payload, UTF_8)
                    .asBytes();
            request.header("webhook-signature", "v1," + Base64.getEncoder().encodeToString(mac));
        }
        return request.build();
    }

    private static Optional<Miss> judge(HttpResponse<?> response, Instant now) {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return Optional.empty();
        }
        Hints hints = Hints.read(name -> response.headers().firstValue(name).orElse(null), false, now);
        String words =
                "The receiver answered " + status + (status / 100 == 3 ? ", and redirects are not followed" : "");
        return Optional.of(
                new Miss(words, Failure.ofStatus(Integer.toString(status)).retryAfter(hints.retryAfter())));
    }

    /** @param words safe to show and to log */
    record Miss(String words, Failure failure) {
        /** No policy lists this status, so it is never retried. */
        static Miss refused(String words) {
            return new Miss(words, Failure.ofStatus("refused"));
        }
    }
}
