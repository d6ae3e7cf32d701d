package io.reprise.server.alerts;

import io.reprise.server.alert.Alert;
import io.reprise.server.alert.AlertState;
import io.reprise.server.alert.Incident;
import io.reprise.server.api.Where;
import io.reprise.server.policy.model.RuleKind;
import io.reprise.server.traffic.RouteId;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads stored alerts and incidents. Lists are newest first. */
@ApplicationScoped
@Transactional
public class AlertStore {
    private static final List<RuleKind> ON_TRAFFIC =
            Arrays.stream(RuleKind.values()).filter(RuleKind::watchesTraffic).toList();

    private final RowJson json;

    AlertStore(RowJson json) {
        this.json = json;
    }

    /** The routes whose traffic has an open alert. A route is firing if any of its alerts is. */
    public Map<RouteId, AlertState> openStates() {
        Map<RouteId, AlertState> states = new HashMap<>();
        AlertRow.getEntityManager()
                .createQuery(
                        "select caller, target, state from AlertRow where endedAt is null and kind in ?1",
                        RouteState.class)
                .setParameter(1, ON_TRAFFIC)
                .getResultList()
                .forEach(each -> states.merge(
                        new RouteId(each.caller(), each.target()),
                        each.state(),
                        (one, other) -> one == AlertState.FIRING ? one : other));
        return states;
    }

    long countOpenAlerts() {
        return AlertRow.count("endedAt is null");
    }

    long countOpenIncidents() {
        return IncidentRow.count("endedAt is null and joined is null");
    }

    List<Alert> alerts(Where where, int limit) {
        return AlertRow.<AlertRow>find(where.query() + " order by id desc", where.values())
                .page(0, limit)
                .list()
                .stream()
                .map(json::alert)
                .toList();
    }

    List<Alert> alertsOpenSince(Instant time) {
        return AlertRow.<AlertRow>list("endedAt is null or endedAt > ?1", time).stream()
                .map(json::alert)
                .toList();
    }

    List<Incident> incidents(Where where, int limit) {
        return IncidentRow.<IncidentRow>find(where.query() + " and joined is null order by id desc", where.values())
                .page(0, limit)
                .list()
                .stream()
                .map(json::incident)
                .toList();
    }

    /** The incident itself, or the one that it has become part of. */
    Optional<Incident> incident(long id) {
        return IncidentRow.<IncidentRow>findByIdOptional(id)
                .flatMap(row -> row.joined == null ? Optional.of(json.incident(row)) : incident(row.joined));
    }

    public record RouteState(String caller, String target, AlertState state) {}
}
