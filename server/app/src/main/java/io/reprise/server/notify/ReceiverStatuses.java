package io.reprise.server.notify;

import static java.util.stream.Collectors.toMap;

import io.reprise.server.notify.Notification.DeliveryState;
import io.reprise.server.notify.ReceiverStatus.ReceiverState;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the outcome of the latest attempt at each receiver. */
@ApplicationScoped
@Transactional
class ReceiverStatuses {

    void record(String receiver, @Nullable Miss miss, Instant now) {
        if (miss == null) {
            ReceiverStatusRow.update(
                    "attemptedAt = ?1, deliveredAt = ?1, failure = null where name = ?2", now, receiver);
        } else {
            ReceiverStatusRow.update("attemptedAt = ?1, failure = ?2 where name = ?3", now, miss.words(), receiver);
        }
    }

    List<ReceiverStatus> all() {
        Map<String, Long> pending = countByReceiver(DeliveryState.PENDING);
        Map<String, Long> failed = countByReceiver(DeliveryState.FAILED);
        return ReceiverStatusRow.<ReceiverStatusRow>list("order by name").stream()
                .map(row -> new ReceiverStatus(
                        row.name,
                        row.type,
                        stateOf(row),
                        row.attemptedAt,
                        row.deliveredAt,
                        row.failure,
                        pending.getOrDefault(row.name, 0L),
                        failed.getOrDefault(row.name, 0L)))
                .toList();
    }

    private static ReceiverState stateOf(ReceiverStatusRow row) {
        if (row.attemptedAt == null) {
            return ReceiverState.UNTRIED;
        }
        return row.failure == null ? ReceiverState.WORKING : ReceiverState.FAILING;
    }

    private static Map<String, Long> countByReceiver(DeliveryState state) {
        return NotificationRow.getEntityManager()
                .createQuery(
                        "select receiver, count(*) from NotificationRow where state = ?1 group by receiver",
                        Object[].class)
                .setParameter(1, state)
                .getResultList()
                .stream()
                .collect(toMap(pair -> (String) pair[0], pair -> (Long) pair[1]));
    }
}
