package io.reprise.server.notify;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.decision.Decision;
import io.reprise.decision.RetryDecision;
import io.reprise.decision.RetryState;
import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.Site;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.notify.Notification.DeliveryState;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.model.Words;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** Delivers stored notifications at least once. Each receiver has a thread while it is owed any, so none waits for another. */
@Singleton
class Couriers {
    private static final Logger LOG = Logger.getLogger(Couriers.class);

    private static final Policy POLICY = Policy.builtIn(Layer.BACKGROUND).toBuilder()
            .retries(Policy.MOST_RETRIES)
            .backoff(Backoff.exponential(Duration.ofSeconds(1), Duration.ofMinutes(2))
                    .withJitter(Jitter.EQUAL))
            .retryWindow(Duration.ofDays(1))
            .retryOn("transient", "5xx")
            .build();

    private final OutboxStore store;
    private final Policies policies;
    private final Site site;
    private final Loops loops;
    private final Clock clock;
    private final Supplier<Webhook> webhook = Suppliers.memoize(Webhook::new);
    private final Set<String> busyReceivers = ConcurrentHashMap.newKeySet();
    private final Executor couriers = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("reprise-webhook-%d")
            .build());
    private volatile boolean stopping;

    Couriers(OutboxStore store, Site site, Policies policies, Loops loops, Clock clock) {
        this.store = store;
        this.site = site;
        this.policies = policies;
        this.loops = loops;
        this.clock = clock;
    }

    void start(@Observes StartupEvent start, MeterRegistry metrics) {
        loops.every(Duration.ofMillis(500), Loop.OUTBOX, "Reading the outbox", this::dispatch);
        for (DeliveryState state : List.of(DeliveryState.PENDING, DeliveryState.FAILED)) {
            Gauge.builder("reprise.notifications", () -> store.count(state))
                    .tag("state", Words.of(state))
                    .description("Stored notifications that have not been delivered")
                    .register(metrics);
        }
    }

    void stop(@Observes ShutdownEvent shutdown) {
        stopping = true;
    }

    void wake(@Observes(during = TransactionPhase.AFTER_SUCCESS) Outbox.Posted posted) {
        loops.soon(Loop.OUTBOX, this::dispatch);
    }

    private void dispatch() {
        for (String receiver : store.receiversDue(clock.instant())) {
            if (busyReceivers.add(receiver)) {
                couriers.execute(() -> deliverAll(receiver));
            }
        }
    }

    private void deliverAll(String receiver) {
        try {
            while (!stopping) {
                Optional<NotificationRow> next = store.next(receiver, clock.instant());
                if (next.isEmpty()) {
                    return;
                }
                attempt(next.get());
                store.update(next.get());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.errorf("The outbox of receiver %s failed, and will be tried again: %s", receiver, e);
        } finally {
            busyReceivers.remove(receiver);
        }
    }

    private void attempt(NotificationRow row) throws InterruptedException {
        Optional<Webhook.Miss> miss = webhook.get()
                .post(
                        policies.catalog().receiver(row.receiver),
                        "msg_" + row.messageId,
                        Payloads.webhook(MessageJson.read(row.message), row.receiver, site.publicUrl()),
                        clock.instant());
        RetryState state = new RetryState(row.attempts++, row.lastWaitNanos);
        if (miss.isEmpty()) {
            row.state = DeliveryState.DELIVERED;
            return;
        }
        Instant now = clock.instant();
        long elapsed = Duration.between(row.createdAt, now).toNanos();
        row.lastFailure = miss.get().words();
        Decision decision =
                RetryDecision.decide(POLICY, state, miss.get().failure(), () -> elapsed, ThreadLocalRandom.current());
        if (decision instanceof Decision.Wait wait) {
            row.lastWaitNanos = wait.next().lastWaitNanos();
            row.dueAt = now.plusNanos(wait.nanos());
            if (row.attempts == 1) {
                LOG.warnf("A notification to receiver %s will be retried. %s.", row.receiver, row.lastFailure);
            }
        } else {
            row.state = DeliveryState.FAILED;
            LOG.errorf("A notification to receiver %s is given up. %s.", row.receiver, row.lastFailure);
        }
    }
}
