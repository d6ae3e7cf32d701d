package io.reprise.server.alerts;

import static java.util.stream.Collectors.toMap;

import io.reprise.server.Site;
import io.reprise.server.notify.Outbox;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.spike.AlertState;
import io.reprise.server.spike.SpikeChange;
import io.reprise.server.traffic.RouteId;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Alerts and their history. A change and its notifications are stored together, so a crash cannot part them. */
@ApplicationScoped
@Transactional
public class AlertStore {
    private final Outbox outbox;
    private final Site site;

    AlertStore(Outbox outbox, Site site) {
        this.outbox = outbox;
        this.site = site;
    }

    public Map<RouteId, AlertState> openStates() {
        return openRows().entrySet().stream().collect(toMap(Map.Entry::getKey, each -> each.getValue().state));
    }

    /** Newest first. */
    List<Alert> list(@Nullable Boolean open, long before, int limit) {
        String which = open == null ? "" : open ? " and endedAt is null" : " and endedAt is not null";
        return AlertRow.<AlertRow>find("id < ?1" + which + " order by id desc", before).page(0, limit).list().stream()
                .map(AlertRow::toAlert)
                .toList();
    }

    void save(List<SpikeChange> changes, AlertRule.InForce rule) {
        Map<RouteId, AlertRow> open = openRows();
        for (SpikeChange change : changes) {
            AlertRow row = open.get(change.route());
            Set<String> receivers = new TreeSet<>(rule.receivers());
            if (row == null) {
                row = AlertRow.of(change, rule.threshold());
                row.persist();
            } else {
                row.state = change.state();
                if (change.state().isOpen()) {
                    continue;
                }
                row.endedAt = change.at();
                // Whoever heard it fire must hear it end, even if the rule no longer names them.
                receivers.addAll(outbox.receiversOf(row.id));
            }
            for (String receiver : receivers) {
                outbox.send(receiver, AlertMessages.of(row.toAlert(), site.publicUrl()));
            }
        }
    }

    void forgetEndedBefore(Instant limit) {
        AlertRow.delete("endedAt < ?1", limit);
    }

    private static Map<RouteId, AlertRow> openRows() {
        return AlertRow.<AlertRow>list("endedAt is null").stream().collect(toMap(AlertRow::route, row -> row));
    }
}
