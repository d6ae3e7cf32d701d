package io.reprise.server.alerts;

import static java.net.URLEncoder.encode;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.server.notify.Message;
import io.reprise.server.notify.Message.IncidentStatus;
import io.reprise.server.policy.model.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Puts an alert into words. */
final class AlertMessages {
    private AlertMessages() {}

    static Message of(Alert alert, String siteUrl) {
        Map<String, String> labels =
                Map.of("alertname", alert.rule(), "caller", alert.caller(), "target", alert.target());
        String chart = "%s/#/route?caller=%s&target=%s"
                .formatted(siteUrl, encode(alert.caller(), UTF_8), encode(alert.target(), UTF_8));
        return new Message(
                alert.id(),
                alert.caller() + ">" + alert.target(),
                alert.state().isOpen() ? IncidentStatus.FIRING : IncidentStatus.RESOLVED,
                labels,
                summary(alert),
                List.of(description(alert)),
                List.of(new Message.Link("chart", chart)),
                List.of(new Message.Member(
                        labels, Map.of("state", Words.of(alert.state())), alert.startedAt(), alert.endedAt(), chart)));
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
