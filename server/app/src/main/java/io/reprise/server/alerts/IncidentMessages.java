package io.reprise.server.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.reprise.server.Site;
import io.reprise.server.alert.Alert;
import io.reprise.server.alert.Incident;
import io.reprise.server.alert.Page;
import io.reprise.server.alert.RecentChange;
import io.reprise.server.alert.Wording;
import io.reprise.server.canaries.Canary;
import io.reprise.server.canaries.RecentCanaries;
import io.reprise.server.notify.Message;
import io.reprise.server.notify.Message.IncidentStatus;
import io.reprise.server.notify.Message.Link;
import io.reprise.server.policy.model.Words;
import io.reprise.server.traffic.RouteId;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what receivers are told of an incident. */
@Singleton
class IncidentMessages {
    private static final int MOST_EXPLAINED = 3;
    private static final int MOST_CHANGES = 5;
    private static final int MOST_AFFECTED = 10;
    private static final Duration CHART_LEAD = Duration.ofMinutes(5);

    private final Site site;
    private final RecentCanaries canaries;

    IncidentMessages(Site site, RecentCanaries canaries) {
        this.canaries = canaries;
        this.site = site;
    }

    Message firing(Incident incident, Page page) {
        List<String> lines = new ArrayList<>();
        page.alerts().stream()
                .limit(MOST_EXPLAINED)
                .forEach(alert -> lines.add(alert.summary() + ". " + alert.evidence()));
        lines.addAll(affectedAndCauses(incident));
        lines.addAll(policyChanges(incident, page));

        Alert lead = page.alerts().get(0);
        List<Link> links = new ArrayList<>(List.of(new Link("chart", chart(lead)), incidentLink(incident)));
        if (lead.kind().signalsOutage()) {
            // With no rule and no caller, it covers all that the outage may yet set off.
            links.add(new Link(
                    "silence", url("silences/new?target=", lead.subject().service())));
        } else {
            links.add(new Link("silence", url("silences/new?rule=", lead.rule()) + "&caller=" + encode(lead.caller())));
        }
        if (lead.kind().signalsOutage() && lead.target() != null) {
            links.add(new Link("pause", url("pauses/new?target=", lead.target())));
        }
        return message(incident, page, incident.summary(), lines, links, null);
    }

    Message resolved(Incident incident, Page page, Instant now) {
        Instant end = requireNonNullElse(incident.endedAt(), now);
        String outcome = switch (incident.state()) {
            case RESOLVED -> "Recovered";
            case EXPIRED -> "Closed without a recovery, as its data stopped";
            case DISABLED -> "Closed without a recovery, as its rule no longer applies";
            case FIRING, NO_DATA -> "Your rules' alerts have resolved, though others are still open";
        };
        List<String> lines =
                new ArrayList<>(List.of("It began at " + incident.startedAt().truncatedTo(SECONDS) + " and lasted "
                        + length(Duration.between(incident.startedAt(), end)) + "."));
        lines.addAll(affectedAndCauses(incident));
        List<Link> links = List.of(new Link("chart", chart(page.alerts().get(0))), incidentLink(incident));
        return message(incident, page, outcome + ": " + incident.summary(), lines, links, end);
    }

    private Message message(
            Incident incident, Page page, String title, List<String> lines, List<Link> links, @Nullable Instant end) {
        Map<String, String> group = Map.of("incident", Long.toString(page.incident()), "failing", page.failing());
        List<Message.Member> members = page.alerts().stream()
                .map(alert -> new Message.Member(
                        labels(alert, group),
                        Map.of(
                                "summary", alert.summary(),
                                "description", alert.evidence(),
                                "state",
                                        end != null && incident.state().isOpen()
                                                ? "resolved"
                                                : Words.of(incident.state())),
                        alert.startedAt(),
                        end,
                        chart(alert)))
                .toList();
        IncidentStatus status = end == null ? IncidentStatus.FIRING : IncidentStatus.RESOLVED;
        return new Message(
                page.incident(), page.failing(), status, group, title, lines, links, members, page.omitted());
    }

    private static Map<String, String> labels(Alert alert, Map<String, String> group) {
        Map<String, String> labels = new TreeMap<>(group);
        labels.put("alertname", alert.rule());
        labels.compute("caller", (name, none) -> alert.caller());
        labels.compute("target", (name, none) -> alert.target());
        labels.compute("waiver", (name, none) -> alert.waiver());
        return labels;
    }

    private static List<String> affectedAndCauses(Incident incident) {
        List<String> lines = new ArrayList<>();
        if (!incident.affected().isEmpty()) {
            lines.add("Affected: " + Wording.list(incident.affected(), MOST_AFFECTED) + ".");
        }
        if (!incident.causes().isEmpty()) {
            lines.add(incident.causes().stream()
                    .map(cause -> cause.name() + " (" + cause.attempts() + ")")
                    .collect(joining(", ", "Top causes: ", ".")));
        }
        return lines;
    }

    /** Newest first, after any canaries, which make no revision. */
    private List<String> policyChanges(Incident incident, Page page) {
        List<RouteId> routes = page.alerts().stream()
                .filter(alert -> alert.kind().signalsOutage())
                .flatMap(alert -> Stream.ofNullable(alert.subject().route()))
                .toList();
        Map<Long, List<RecentChange>> byRevision =
                incident.changes().stream().collect(groupingBy(RecentChange::revision, LinkedHashMap::new, toList()));
        return Stream.concat(
                        canaries.on(routes, incident.startedAt().minus(RecentChange.JUST_BEFORE)).stream()
                                .map(IncidentMessages::describe),
                        byRevision.values().stream().map(IncidentMessages::describe))
                .limit(MOST_CHANGES)
                .map(change -> "Policy change: " + change + ".")
                .toList();
    }

    private static String describe(List<RecentChange> ofOneRevision) {
        RecentChange first = ofOneRevision.get(0);
        List<String> entries = ofOneRevision.stream().map(RecentChange::entry).toList();
        return first.author() + " changed " + Wording.list(entries, MOST_CHANGES) + " at "
                + first.time().truncatedTo(SECONDS) + ", in revision " + first.revision() + aside(first.comment());
    }

    private static String describe(Canary canary) {
        Canary.CanaryAct ended = canary.ended();
        return canary.started().author() + " started canary " + canary.id() + " of " + canary.service() + " at "
                + canary.started().time().truncatedTo(SECONDS)
                + aside(canary.started().reason())
                + (ended == null
                        ? ", which is still running"
                        : ", which ended at " + ended.time().truncatedTo(SECONDS));
    }

    private static String aside(String comment) {
        return comment.isEmpty() ? "" : " (" + comment + ")";
    }

    private static String length(Duration time) {
        return time.toMinutes() < 2 ? time.toSeconds() + " s" : time.toMinutes() + " min";
    }

    private String chart(Alert alert) {
        if (alert.caller() == null || alert.target() == null) {
            return url("service?name=", alert.subject().service());
        }
        return url("route?caller=", alert.caller()) + "&target=" + encode(alert.target()) + "&from="
                + alert.startedAt().minus(CHART_LEAD).truncatedTo(SECONDS);
    }

    private Link incidentLink(Incident incident) {
        return new Link("incident", url("incident?id=", Long.toString(incident.id())));
    }

    private String url(String page, String value) {
        return site.publicUrl() + "/#/" + page + encode(value);
    }

    private static String encode(@Nullable String value) {
        return URLEncoder.encode(requireNonNullElse(value, ""), UTF_8);
    }
}
