package io.reprise.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import io.reprise.server.notify.Message.Member;
import io.reprise.server.policy.model.Words;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes messages in Alertmanager's formats. */
final class AlertmanagerPayloads {
    /** How Alertmanager writes the end of an alert that has not ended. */
    private static final Instant NOT_ENDED = Instant.parse("0001-01-01T00:00:00Z");

    private AlertmanagerPayloads() {}

    /** Version 4 of what Alertmanager sends to webhooks, so that receivers made for it need no change. */
    static String webhook(Message message, String receiver, String siteUrl) {
        ObjectNode payload = JsonNodeFactory.instance
                .objectNode()
                .put("version", "4")
                .put("groupKey", "reprise:" + message.incidentId())
                .put("truncatedAlerts", message.omittedMembers())
                .put("status", Words.of(message.status()))
                .put("receiver", receiver)
                .put("externalURL", siteUrl);
        payload.set("groupLabels", object(message.groupLabels()));
        payload.set(
                "commonLabels",
                object(message.members().stream()
                        .map(Member::labels)
                        .reduce((some, others) -> Maps.difference(some, others).entriesInCommon())
                        .orElse(Map.of())));
        payload.set("commonAnnotations", object(annotations(message)));
        ArrayNode alerts = payload.putArray("alerts");
        for (Member member : message.members()) {
            ObjectNode labels = object(member.labels());
            ObjectNode alert = alerts.addObject()
                    .put("status", member.endsAt() == null ? "firing" : "resolved")
                    .put("startsAt", member.startsAt().toString())
                    .put(
                            "endsAt",
                            requireNonNullElse(member.endsAt(), NOT_ENDED).toString())
                    .put("generatorURL", member.url())
                    .put(
                            "fingerprint",
                            Hashing.sha256()
                                    .hashString(message.incidentId() + labels.toString(), UTF_8)
                                    .toString()
                                    .substring(0, 16));
            alert.set("labels", labels);
            alert.set("annotations", annotations(message, member));
        }
        return payload.toString();
    }

    /** What its version 2 API takes. The incident's label keeps a late resolution from closing a later incident. */
    static String alerts(Parcel parcel) {
        ArrayNode alerts = JsonNodeFactory.instance.arrayNode();
        for (Member member : parcel.announced()) {
            ObjectNode alert = alerts.addObject()
                    .put(
                            "startsAt",
                            Comparators.min(member.startsAt(), parcel.endsAt()).toString())
                    .put("endsAt", parcel.endsAt().toString())
                    .put("generatorURL", member.url());
            alert.set(
                    "labels",
                    object(member.labels())
                            .put("incident", Long.toString(parcel.message().incidentId())));
            alert.set("annotations", annotations(parcel.message(), member));
        }
        return alerts.toString();
    }

    /** Templates that read a single alert find the whole incident's words in it. */
    private static ObjectNode annotations(Message message, Member member) {
        ObjectNode all = object(member.annotations());
        annotations(message).forEach(all::put);
        for (String shadowed : List.of("summary", "description")) {
            if (member.annotations().containsKey(shadowed)) {
                all.put("alert_" + shadowed, member.annotations().get(shadowed));
            }
        }
        return all;
    }

    private static Map<String, String> annotations(Message message) {
        Map<String, String> annotations = new TreeMap<>();
        annotations.put("summary", message.title());
        annotations.put("description", String.join("\n", message.lines()));
        message.links().forEach(link -> annotations.put(link.name() + "_url", link.url()));
        return annotations;
    }

    private static ObjectNode object(Map<String, String> fields) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        new TreeMap<>(fields).forEach(object::put);
        return object;
    }
}
