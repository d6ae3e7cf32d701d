package io.reprise.server.notify;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.transaction.Transactional;
import java.time.Clock;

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

    record Posted() {}
}
