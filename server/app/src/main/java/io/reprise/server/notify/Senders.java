package io.reprise.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.reprise.server.policy.model.Receiver;
import io.vertx.core.Vertx;
import java.net.InetAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import javax.net.ssl.TrustManagerFactory;

/** Makes one attempt at a receiver of any type. */
final class Senders {
    static final int CONNECT_MILLIS = 5_000;
    static final int ANSWER_MILLIS = 15_000;
    private static final int MOST_ADDRESSES = 3;

    private final AddressGuard guard;
    private final HttpSender http;
    private final MailSender mail;
    private final String siteUrl;

    Senders(AddressGuard guard, Vertx vertx, TrustManagerFactory trust, String siteUrl)
            throws GeneralSecurityException {
        this.guard = guard;
        this.siteUrl = siteUrl;
        http = new HttpSender(vertx, trust);
        mail = new MailSender(trust);
    }

    /** Returns if the receiver took it. Of a host's addresses, the first that can be reached decides. */
    void send(Receiver receiver, Parcel parcel, Instant now) throws Miss, InterruptedException {
        URI url = URI.create(requireNonNull(receiver.url()));
        Iterator<InetAddress> addresses =
                guard.addressesOf(url.getHost()).stream().limit(MOST_ADDRESSES).iterator();
        while (true) {
            try {
                send(new Endpoint(url, addresses.next()), receiver, parcel, now);
                return;
            } catch (Miss miss) {
                if (!miss.failure().isUnreached() || !addresses.hasNext()) {
                    throw miss;
                }
            } catch (RuntimeException e) {
                throw Miss.of(e);
            }
        }
    }

    private void send(Endpoint to, Receiver receiver, Parcel parcel, Instant now) throws Miss, InterruptedException {
        switch (requireNonNull(receiver.type())) {
            case WEBHOOK -> {
                String body = AlertmanagerPayloads.webhook(parcel.message(), parcel.receiver(), siteUrl);
                http.post(to, webhookHeaders(receiver, "msg_" + parcel.id(), body, now), body, now);
            }
            case ALERTMANAGER ->
                http.post(alertsApi(to), authorization(receiver), AlertmanagerPayloads.alerts(parcel), now);
            case SLACK -> http.post(to, Map.of(), SlackPayloads.of(parcel.message()), now);
            case EMAIL -> mail.send(to, receiver, parcel, now);
        }
    }

    /** As Standard Webhooks specifies. */
    private static Map<String, String> webhookHeaders(Receiver receiver, String id, String body, Instant now) {
        String timestamp = Long.toString(now.getEpochSecond());
        Map<String, String> headers = new HashMap<>(Map.of("webhook-id", id, "webhook-timestamp", timestamp));
        if (receiver.secret() != null) {
            byte[] key = Base64.getDecoder().decode(receiver.secret().replaceFirst("^whsec_", ""));
            byte[] mac = Hashing.hmacSha256(key)
                    .hashString(id + "." + timestamp + "." + body, UTF_8)
                    .asBytes();
            headers.put("webhook-signature", "v1," + Base64.getEncoder().encodeToString(mac));
        }
        return headers;
    }

    /** People give either Alertmanager's own address or that of its API. */
    private static Endpoint alertsApi(Endpoint to) {
        String url = to.url().toString().replaceFirst("(/api/v2(/alerts)?)?/*(?=[?#]|$)", "/api/v2/alerts");
        return new Endpoint(URI.create(url), to.address());
    }

    private static Map<String, String> authorization(Receiver receiver) {
        if (receiver.password() != null) {
            byte[] login = (receiver.username() + ":" + receiver.password()).getBytes(UTF_8);
            return Map.of("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        return receiver.token() == null ? Map.of() : Map.of("Authorization", "Bearer " + receiver.token());
    }
}
