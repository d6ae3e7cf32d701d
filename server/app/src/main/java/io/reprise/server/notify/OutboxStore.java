package io.reprise.server.notify;

import io.reprise.server.notify.Notification.DeliveryState;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@ApplicationScoped
@Transactional
class OutboxStore {

    List<String> receiversDue(Instant now) {
        return NotificationRow.getEntityManager()
                .createQuery(
                        "select distinct receiver from NotificationRow where state = PENDING and dueAt <= ?1",
                        String.class)
                .setParameter(1, now)
                .getResultList();
    }

    /** The oldest that is due and has none for its route ahead of it. So a message that keeps failing blocks no other route. */
    Optional<NotificationRow> next(String receiver, Instant now) {
        return NotificationRow.<NotificationRow>find("""
                        from NotificationRow n
                        where n.state = PENDING and n.receiver = ?1 and n.dueAt <= ?2 and not exists (
                            from NotificationRow ahead
                            where ahead.state = PENDING and ahead.receiver = n.receiver and ahead.id < n.id
                            and ahead.orderKey = n.orderKey)
                        order by n.id""", receiver, now).firstResultOptional();
    }

    void update(NotificationRow row) {
        NotificationRow.getEntityManager().merge(row);
    }

    long count(DeliveryState state) {
        return NotificationRow.count("state", state);
    }

    /** Newest first. */
    List<Notification> list(@Nullable DeliveryState state, @Nullable Long incident, long before, int limit) {
        List<DeliveryState> states = state == null ? List.of(DeliveryState.values()) : List.of(state);
        return NotificationRow.<NotificationRow>find(
                        "id < ?1 and state in ?2 and incidentId = coalesce(?3, incidentId) order by id desc",
                        before,
                        states,
                        incident)
                .page(0, limit)
                .list()
                .stream()
                .map(NotificationRow::toNotification)
                .toList();
    }
}
