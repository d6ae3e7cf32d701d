package io.reprise.server.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Groups alerts under the deepest failing service of their chain. */
final class Incidents {
    /** An older alert explains no new one further up, or a chronic fault would hide every outage above it. */
    private static final Duration RELATED_WITHIN = Duration.ofMinutes(10);

    private static final long SHORTEST_PATIENCE = 3_000;
    private static final long LONGEST_PATIENCE = 30_000;

    /** Policy changes are looked for on this many of an incident's alerts, which bounds the cost of a wide outage. */
    private static final int MOST_TRACED = 50;

    private final Map<Long, OpenIncident> open = new TreeMap<>();
    private final Map<Alert.Key, OpenIncident> holders = new HashMap<>();
    private final Map<Alert.Key, Waiting> waiting = new LinkedHashMap<>();
    private final Function<Alert, List<RecentChange>> changesBefore;
    private long lastId;

    Incidents(Remembered stored, Function<Alert, List<RecentChange>> changesBefore) {
        this.changesBefore = changesBefore;
        lastId = stored.lastIncidentId();
        for (Remembered.Open each : stored.incidents()) {
            OpenIncident incident = new OpenIncident(each);
            open.put(incident.id, incident);
            hold(incident);
        }
    }

    List<Alert> openAlerts() {
        return open.values().stream().flatMap(OpenIncident::openAlerts).toList();
    }

    boolean knows(Alert.Key key) {
        return holders.containsKey(key) || waiting.containsKey(key);
    }

    /**
     * An alert waits only for a route below it that looks bad, and about as long as its own evidence took to gather: a
     * chain is much as busy at the bottom as at the top.
     */
    void fired(Alert alert, long evidenceMillis) {
        long patience = Math.max(SHORTEST_PATIENCE, Math.min(LONGEST_PATIENCE, evidenceMillis));
        waiting.put(alert.key(), new Waiting(alert, alert.startedAt().plusMillis(patience)));
    }

    void changed(Alert.Key key, AlertState state, Instant now) {
        OpenIncident holder = state.isOpen() ? holders.get(key) : holders.remove(key);
        if (holder != null) {
            holder.change(key, state, now);
        } else if (!state.isOpen()) {
            waiting.remove(key);
        }
    }

    /** Puts the alerts that have fired in incidents, and joins incidents that now prove to be one. */
    void place(Function<String, Collection<Subject>> suspectRoutes, Instant now) {
        if (waiting.isEmpty()) {
            return;
        }
        Instant recent = now.minus(RELATED_WITHIN);
        Map<String, OpenIncident> byBlamed = new HashMap<>();
        Map<String, OpenIncident> byFailing = new HashMap<>();
        Map<Subject, OpenIncident> bySubject = new HashMap<>();
        Set<Subject> chronic = new HashSet<>();
        List<Alert> links = new ArrayList<>();
        for (OpenIncident incident : outages()) {
            byBlamed.put(incident.failing(), incident);
            for (Alert alert : incident.alerts()) {
                bySubject.put(alert.subject(), incident);
                if (alert.state().isOpen() && alert.startedAt().isAfter(recent)) {
                    links.add(alert);
                    byFailing.put(alert.failing(), incident);
                } else if (alert.state().isOpen()) {
                    chronic.add(alert.subject());
                }
            }
        }
        waiting.values().stream()
                .map(Waiting::alert)
                .filter(alert -> alert.kind().signalsOutage())
                .forEach(links::add);
        Chains chains = new Chains(
                links,
                caller -> suspectRoutes.apply(caller).stream()
                        .filter(route -> !chronic.contains(route))
                        .map(Subject::service)
                        .toList(),
                Set.copyOf(byBlamed.keySet()));

        for (Waiting each : List.copyOf(waiting.values())) {
            Alert alert = each.alert();
            if (!alert.kind().signalsOutage()) {
                add(alert, sameRuleSince(alert, recent), alert.failing());
            } else if (!chains.mayDeepen(alert.failing()) || !now.isBefore(each.until())) {
                String deepest = chains.deepest(alert.failing());
                OpenIncident known = Stream.of(
                                byBlamed.get(deepest), byFailing.get(deepest), bySubject.get(alert.subject()))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
                OpenIncident holder = add(alert, known, deepest);
                byBlamed.putIfAbsent(holder.failing(), holder);
            }
        }
        deepen(chains);
    }

    /** With {@code all} false, looks only at incidents whose alerts have changed. */
    List<Update> review(boolean all, Function<String, List<String>> receiversOfRule, List<Mute> mutes, Instant now) {
        List<Update> updates = new ArrayList<>();
        for (OpenIncident incident : open.values()) {
            Update update = all || incident.hasNews() ? incident.review(receiversOfRule, mutes, now) : null;
            if (update != null) {
                updates.add(update);
            }
        }
        updates.stream()
                .map(Update::incident)
                .filter(incident -> !incident.state().isOpen())
                .forEach(incident -> open.remove(incident.id()));
        return updates;
    }

    private List<OpenIncident> outages() {
        return open.values().stream().filter(OpenIncident::isOutage).toList();
    }

    /** One bad revision or one deadline can set a rule off many times over. */
    private @Nullable OpenIncident sameRuleSince(Alert alert, Instant since) {
        return open.values().stream()
                .filter(incident -> !incident.isOutage() && incident.startedAt().isAfter(since))
                .filter(incident -> incident.alerts().iterator().next().rule().equals(alert.rule()))
                .findFirst()
                .orElse(null);
    }

    private OpenIncident add(Alert alert, @Nullable OpenIncident known, String failing) {
        OpenIncident holder = known != null ? known : new OpenIncident(++lastId, failing, alert.startedAt());
        open.put(holder.id, holder);
        holder.put(alert);
        if (holder.alerts().size() <= MOST_TRACED) {
            holder.note(changesBefore.apply(alert));
        }
        holders.put(alert.key(), holder);
        waiting.remove(alert.key());
        return holder;
    }

    /** Moves the blame down where a lower tier has fired later. Of incidents that then agree, the oldest goes on. */
    private void deepen(Chains chains) {
        Set<String> placed = new HashSet<>();
        outages().forEach(incident -> incident.alerts().forEach(alert -> placed.add(alert.failing())));
        Map<String, OpenIncident> byBlamed = new HashMap<>();
        for (OpenIncident incident : outages()) {
            if (chains.isFailing(incident.failing()) && placed.contains(chains.deepest(incident.failing()))) {
                incident.blame(chains.deepest(incident.failing()));
            }
            OpenIncident older = byBlamed.putIfAbsent(incident.failing(), incident);
            if (older != null) {
                older.absorb(incident);
                open.remove(incident.id);
                hold(older);
            }
        }
    }

    private void hold(OpenIncident incident) {
        incident.openAlerts().forEach(alert -> holders.put(alert.key(), incident));
    }

    private record Waiting(Alert alert, Instant until) {}
}
