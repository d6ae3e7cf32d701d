package io.reprise.server.alerts;

import static java.util.stream.Collectors.groupingBy;

import io.reprise.server.alert.Alert;
import io.reprise.server.alert.Incident;
import io.reprise.server.alert.Remembered;
import io.reprise.server.alert.Update;
import io.reprise.server.notify.Outbox;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Stores what the alert loop decides. A change and its notifications go together, so a crash cannot part them. */
@ApplicationScoped
@Transactional
class IncidentWriter {
    private final EntityManager database;
    private final RowJson json;
    private final Outbox outbox;
    private final IncidentMessages messages;

    IncidentWriter(EntityManager database, RowJson json, Outbox outbox, IncidentMessages messages) {
        this.database = database;
        this.json = json;
        this.outbox = outbox;
        this.messages = messages;
    }

    Remembered load() {
        String open = "from IncidentRow where endedAt is null and joined is null";
        Map<Long, List<Alert>> alerts =
                AlertRow.<AlertRow>list("incidentId in (select id " + open + ") order by id").stream()
                        .map(json::alert)
                        .collect(groupingBy(Alert::incident));
        return new Remembered(
                IncidentRow.<IncidentRow>list(open).stream()
                        .map(row -> new Remembered.Open(
                                json.incident(row),
                                row.version,
                                alerts.getOrDefault(row.id, List.of()),
                                json.pages(row)))
                        .toList(),
                lastId("IncidentRow"),
                lastId("AlertRow"));
    }

    /** May be repeated after a commit that failed, whether or not that reached the database. */
    void save(List<Update> updates, Instant now) {
        for (Update update : updates) {
            IncidentRow stored = IncidentRow.findById(update.incident().id());
            if (stored == null || stored.version < update.version()) {
                save(update, stored == null ? new IncidentRow() : stored, now);
                // Or every later statement of a wide outage would check all these rows for changes.
                database.flush();
                database.clear();
            }
        }
    }

    /** The newest incident is kept whatever its age, so that no id is given out twice. */
    void forgetEndedBefore(Instant limit) {
        IncidentRow.delete("endedAt < ?1 and id < ?2", limit, lastId("IncidentRow"));
    }

    private void save(Update update, IncidentRow row, Instant now) {
        Incident incident = update.incident();
        row.id = incident.id();
        row.version = update.version();
        row.endedAt = incident.endedAt();
        row.body = json.write(incident);
        row.pages = json.write(update.pages());
        row.persistAndFlush();
        if (!update.absorbed().isEmpty()) {
            AlertRow.update("incidentId = ?1 where incidentId in ?2", row.id, update.absorbed());
            IncidentRow.update("joined = ?1, endedAt = ?2 where id in ?3", row.id, now, update.absorbed());
        }
        update.alerts().forEach(alert -> database.merge(AlertRow.of(alert, json.write(alert))));
        update.toResolve().forEach(page -> outbox.send(page.receiver(), messages.resolved(incident, page, now)));
        update.toFire().forEach(page -> outbox.send(page.receiver(), messages.firing(incident, page)));
    }

    private long lastId(String entity) {
        return database.createQuery("select coalesce(max(id), 0) from " + entity, Long.class)
                .getSingleResult();
    }
}
