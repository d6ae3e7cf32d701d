package io.reprise.server.notify;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.micrometer.core.instrument.Gauge;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.cluster.LeaderMeters;
import io.reprise.server.cluster.Leadership;
import io.reprise.server.cluster.Term;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.notify.Notification.DeliveryState;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.model.Receiver;
import io.reprise.server.policy.model.ReceiverType;
import io.reprise.server.policy.model.Words;
import io.reprise.server.time.RetentionClock;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * On the leader, delivers stored notifications at least once. Each receiver has a thread while it is owed any, so none
 * waits for another.
 */
@Singleton
class Couriers {
    private static final Logger LOG = Logger.getLogger(Couriers.class);

    private static final Duration HISTORY = Duration.ofDays(90);

    private final OutboxStore store;
    private final Leadership leadership;
    private final Policies policies;
    private final Attempts attempts;
    private final Loops loops;
    private final Clock clock;
    private final Set<String> busyReceivers = ConcurrentHashMap.newKeySet();
    /** By receiver, an attempt whose outcome the database has not taken. Its row still reads as due. */
    private final Map<String, Unrecorded> unrecorded = new ConcurrentHashMap<>();

    private final ExecutorService couriers = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("reprise-courier-%d")
            .build());
    private volatile boolean stopping;

    Couriers(OutboxStore store, Attempts attempts, Policies policies, Loops loops, Clock clock, Leadership leadership) {
        this.leadership = leadership;
        this.store = store;
        this.attempts = attempts;
        this.policies = policies;
        this.loops = loops;
        this.clock = clock;
    }

    void start(@Observes StartupEvent start, RetentionClock retention, LeaderMeters metrics) {
        loops.every(Duration.ofMillis(500), Loop.OUTBOX, "Reading the outbox", this::dispatch);
        loops.every(
                Duration.ofMinutes(10),
                Loop.HOUSEKEEPING,
                "Deleting old notifications",
                leadership.only(
                        () -> store.forgetResolvedBefore(retention.instant().minus(HISTORY))));
        for (DeliveryState state : List.of(DeliveryState.PENDING, DeliveryState.FAILED)) {
            metrics.add(Gauge.builder("reprise.notifications", () -> store.count(state))
                    .tag("state", Words.of(state))
                    .description("Stored notifications that have not been delivered"));
        }
    }

    /** An attempt under way may finish, or the next leader would repeat it. */
    void stop(@Observes ShutdownEvent shutdown) throws InterruptedException {
        stopping = true;
        couriers.shutdown();
        couriers.awaitTermination(3, TimeUnit.SECONDS);
    }

    void wake(@Observes(during = TransactionPhase.AFTER_SUCCESS) Outbox.Posted posted) {
        loops.soon(Loop.OUTBOX, this::dispatch);
    }

    private void dispatch() {
        Term term = leadership.term();
        if (term == null) {
            return;
        }
        for (String receiver : store.receiversDue(clock.instant())) {
            if (busyReceivers.add(receiver)) {
                couriers.execute(() -> deliverAll(receiver, term));
            }
        }
    }

    private void deliverAll(String receiver, Term term) {
        try {
            recordLastAttempt(receiver, term);
            while (!stopping) {
                Optional<NotificationRow> next =
                        store.next(receiver, clock.instant()).or(() -> store.nextRepeat(receiver, clock.instant()));
                if (next.isEmpty() || !term.equals(leadership.term())) {
                    return;
                }
                if (next.get().state == DeliveryState.PENDING) {
                    deliver(next.get(), term);
                } else {
                    repeat(next.get(), term);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.errorf("The outbox of receiver %s failed, and will be tried again: %s", receiver, e);
        } finally {
            busyReceivers.remove(receiver);
        }
    }

    private void deliver(NotificationRow row, Term term) throws InterruptedException {
        Receiver receiver = policies.catalog().receiver(row.receiver);
        Miss miss =
                receiver == null ? Miss.forGood("The receiver has been deleted") : attempts.make(receiver, parcel(row));
        unrecorded.put(row.receiver, new Unrecorded(row, miss, needsRepeats(receiver)));
        recordLastAttempt(row.receiver, term);
    }

    /** Nothing more is sent until this works, or a full disk would have the same message sent twice a second. */
    private void recordLastAttempt(String receiver, Term term) {
        Unrecorded last = unrecorded.get(receiver);
        if (last != null) {
            term.call(() -> store.update(last.row().id, stored -> {
                        // A commit whose answer was lost, another leader or a restore may have changed the row.
                        if (stored.messageId.equals(last.row().messageId)
                                && stored.state == DeliveryState.PENDING
                                && stored.attempts == last.row().attempts) {
                            Schedule.afterAttempt(
                                    stored, last.miss(), last.repeats(), clock.instant(), ThreadLocalRandom.current());
                        }
                    }))
                    .ifPresent(Couriers::log);
            unrecorded.remove(receiver);
        }
    }

    private void repeat(NotificationRow row, Term term) throws InterruptedException {
        Receiver receiver = policies.catalog().receiver(row.receiver);
        if (receiver != null && needsRepeats(receiver) && store.isLatest(row)) {
            Miss miss = attempts.make(receiver, parcel(row));
            term.run(() -> store.update(row.id, stored -> Schedule.afterRepeat(stored, miss, clock.instant())));
        } else {
            term.run(() -> store.update(row.id, stored -> stored.repeatAt = null));
        }
    }

    private Parcel parcel(NotificationRow row) {
        Message message = MessageJson.read(row.message);
        return new Parcel(
                row.messageId, row.receiver, message, store.announced(row), Schedule.endsAt(message, clock.instant()));
    }

    private static boolean needsRepeats(@Nullable Receiver receiver) {
        return receiver != null && receiver.type() == ReceiverType.ALERTMANAGER;
    }

    private static void log(Notification tried) {
        if (tried.state() == DeliveryState.FAILED) {
            LOG.errorf("A notification to receiver %s is given up. %s.", tried.receiver(), tried.lastFailure());
        } else if (tried.state() == DeliveryState.PENDING && tried.attempts() == 1) {
            LOG.warnf("A notification to receiver %s will be retried. %s.", tried.receiver(), tried.lastFailure());
        }
    }

    private record Unrecorded(NotificationRow row, @Nullable Miss miss, boolean repeats) {}
}
