package io.reprise.server.alerts;

import static java.net.URLEncoder.encode;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import io.reprise.server.Site;
import io.reprise.server.policy.model.Words;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Locale;

/** Writes an alert as Alertmanager's webhook would, version 4, so that receivers made for it need no change. */
@Singleton
class Payloads {
    /** How Alertmanager writes the end of an alert that has not ended. */
    private static final Instant NOT_ENDED = Instant.parse("0001-01-01T00:00:00Z");

    private final ObjectMapper json;
    private final Site site;

    Payloads(ObjectMapper json, Site site) {
        this.json = json;
        this.site = site;
    }

    String of(Alert alert, String receiver) {
        String status = alert.state().isOpen() ? "firing" : "resolved";
        ObjectNode labels = json.createObjectNode()
                .put("alertname", alert.rule())
                .put("caller", alert.caller())
                .put("target", alert.target());
        ObjectNode annotations = json.createObjectNode()
                .put("summary", summary(alert))
                .put("description", description(alert))
                .put("state", Words.of(alert.state()));
        String fingerprint =
                Hashing.sha256().hashString(labels.toString(), UTF_8).toString().substring(0, 16);

        ObjectNode message = json.createObjectNode()
                .put("version", "4")
                .put("groupKey", "reprise:" + fingerprint)
                .put("truncatedAlerts", 0)
                .put("status", status)
                .put("receiver", receiver)
                .put("externalURL", site.publicUrl());
        message.set("groupLabels", labels);
        message.set("commonLabels", labels);
        message.set("commonAnnotations", annotations);
        ObjectNode only = message.putArray("alerts")
                .addObject()
                .put("status", status)
                .put("startsAt", alert.startedAt().toString())
                .put("endsAt", requireNonNullElse(alert.endedAt(), NOT_ENDED).toString())
                .put("generatorURL", routePage(alert))
                .put("fingerprint", fingerprint);
        only.set("labels", labels);
        only.set("annotations", annotations);
        return message.toString();
    }

    private String routePage(Alert alert) {
        return "%s/#/route?caller=%s&target=%s"
                .formatted(site.publicUrl(), encode(alert.caller(), UTF_8), encode(alert.target(), UTF_8));
    }

    private static String summary(Alert alert) {
        String wording = switch (alert.state()) {
            case FIRING, NO_DATA -> "Retries from %s to %s are spiking";
            case RESOLVED -> "Retries from %s to %s are back to normal";
            case EXPIRED -> "Closed without a recovery: %s has stopped reporting calls to %s";
            case DISABLED -> "Closed without a recovery: the rule watching %s call %s was switched off";
        };
        return wording.formatted(alert.caller(), alert.target());
    }

    private static String description(Alert alert) {
        String counts = String.format(
                Locale.ROOT,
                "It fired when %d calls wanted %d retries; the threshold is %s a call.",
                alert.calls(),
                alert.retriesWanted(),
                Words.show(alert.threshold()));
        return alert.topCause() == null ? counts : counts + " The most frequent cause was " + alert.topCause() + ".";
    }
}
