package io.reprise.server.notify;

import io.reprise.server.notify.Message.IncidentStatus;
import io.reprise.server.notify.Message.Member;
import io.reprise.server.notify.Notification.DeliveryState;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@ApplicationScoped
@Transactional
class OutboxStore {
    /** No wait is this long, so a time further ahead was set by a clock that has since gone back, and is due too. */
    private static final Duration FURTHEST = Duration.ofDays(1);

    Set<String> receiversDue(Instant now) {
        Set<String> receivers = new HashSet<>();
        for (String due :
                List.of("state = PENDING and (dueAt <= ?1 or dueAt > ?2)", "repeatAt <= ?1 or repeatAt > ?2")) {
            receivers.addAll(NotificationRow.getEntityManager()
                    .createQuery("select distinct receiver from NotificationRow where " + due, String.class)
                    .setParameter(1, now)
                    .setParameter(2, now.plus(FURTHEST))
                    .getResultList());
        }
        return receivers;
    }

    /** The oldest that is due and has none of its key ahead of it. So a message that keeps failing blocks no other key. */
    Optional<NotificationRow> next(String receiver, Instant now) {
        return NotificationRow.<NotificationRow>find("""
                        from NotificationRow n
                        where n.state = PENDING and n.receiver = ?1 and (n.dueAt <= ?2 or n.dueAt > ?3) and not exists (
                            from NotificationRow ahead
                            where ahead.state = PENDING and ahead.receiver = n.receiver and ahead.id < n.id
                            and ahead.orderKey = n.orderKey)
                        order by n.id""", receiver, now, now.plus(FURTHEST))
                .firstResultOptional();
    }

    Optional<NotificationRow> nextRepeat(String receiver, Instant now) {
        return NotificationRow.<NotificationRow>find(
                        "(repeatAt <= ?1 or repeatAt > ?3) and receiver = ?2 order by repeatAt",
                        now,
                        receiver,
                        now.plus(FURTHEST))
                .firstResultOptional();
    }

    /** Whether its receiver has had, or is about to have, later word of its incident. */
    boolean isSuperseded(NotificationRow row) {
        return siblings(row).anyMatch(other -> other.id > row.id && other.state != DeliveryState.FAILED);
    }

    /** Whether it is the last word of its incident to its receiver, delivered or not. */
    boolean isLatest(NotificationRow row) {
        return siblings(row).noneMatch(other -> other.id > row.id);
    }

    /** Every alert that the row's receiver has been told is firing, or the row's own if there is none. */
    List<Member> announced(NotificationRow row) {
        Map<Map<String, String>, Member> byLabels = new LinkedHashMap<>();
        siblings(row)
                .filter(other -> other.id <= row.id && other.status == IncidentStatus.FIRING)
                .flatMap(firing -> MessageJson.read(firing.message).members().stream())
                .forEach(member -> byLabels.put(member.labels(), member));
        return byLabels.isEmpty() ? MessageJson.read(row.message).members() : List.copyOf(byLabels.values());
    }

    /** Changes a row as it stands now, which may not be as it stood when an attempt began. Empty if it is gone. */
    Optional<Notification> update(long id, Consumer<NotificationRow> change) {
        Optional<NotificationRow> row = NotificationRow.findByIdOptional(id, LockModeType.PESSIMISTIC_WRITE);
        row.ifPresent(change);
        return row.map(NotificationRow::toNotification);
    }

    void forgetResolvedBefore(Instant limit) {
        NotificationRow.delete(
                "incidentId in (select old.incidentId from NotificationRow old where old.status = RESOLVED and old.queuedAt < ?1)",
                limit);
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

    private static Stream<NotificationRow> siblings(NotificationRow row) {
        return NotificationRow.<NotificationRow>list("incidentId = ?1 order by id", row.incidentId).stream()
                .filter(other -> other.receiver.equals(row.receiver));
    }
}
