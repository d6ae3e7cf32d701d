package io.reprise.server.notify;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.util.Set;

/** Takes messages inside the caller's transaction, so that a crash cannot part an incident from its notifications. */
@ApplicationScoped
@Transactional(Transactional.TxType.MANDATORY)
public class Outbox {
    private final Clock clock;
    private final Event<Posted> posted;

    Outbox(Clock clock, Event<Posted> posted) {
        this.clock = clock;
        this.posted = posted;
    }

    /** Delivery starts as soon as the transaction commits. */
    public void send(String receiver, Message message) {
        NotificationRow.of(receiver, message, clock.instant()).persist();
        posted.fire(new Posted());
    }

    /** Whoever was sent word of an incident. Each must be sent its resolution, whatever its rule says by then. */
    public Set<String> receiversOf(long incidentId) {
        return Set.copyOf(NotificationRow.getEntityManager()
                .createQuery("select receiver from NotificationRow where incidentId = ?1", String.class)
                .setParameter(1, incidentId)
                .getResultList());
    }

    record Posted() {}
}
