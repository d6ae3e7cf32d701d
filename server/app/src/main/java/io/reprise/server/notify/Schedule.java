package io.reprise.server.notify;

import io.reprise.decision.Decision;
import io.reprise.decision.RetryDecision;
import io.reprise.decision.RetryState;
import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.notify.Message.IncidentStatus;
import io.reprise.server.notify.Notification.DeliveryState;
import java.time.Duration;
import java.time.Instant;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When a notification is next sent. The engine decides on retries. Alertmanager is also sent repeats, because it
 * forgets its alerts when it restarts, and ignores a resolution that its own clock puts in the future.
 */
final class Schedule {
    private static final Policy POLICY = Policy.builtIn(Layer.BACKGROUND).toBuilder()
            .retries(Policy.MOST_RETRIES)
            .backoff(Backoff.exponential(Duration.ofSeconds(1), Duration.ofMinutes(2))
                    .withJitter(Jitter.EQUAL))
            .retryWindow(Duration.ofDays(1))
            .retryOn("transient", "5xx")
            .build();

    private static final Duration REPEAT_EVERY = Duration.ofMinutes(1);
    private static final Duration REPEAT_RESOLUTION_FOR = Duration.ofMinutes(5);

    /** How long Alertmanager keeps an alert that is not repeated: long enough that our restart resolves nothing. */
    private static final Duration LEASE = Duration.ofHours(1);

    private Schedule() {}

    static Instant endsAt(Message message, Instant now) {
        return message.status() == IncidentStatus.FIRING
                ? now.plus(LEASE)
                : message.members().stream()
                        .flatMap(member -> Stream.ofNullable(member.endsAt()))
                        .max(Instant::compareTo)
                        .orElse(now);
    }

    static void afterAttempt(
            NotificationRow row, @Nullable Miss miss, boolean repeats, Instant now, RandomGenerator random) {
        RetryState state = new RetryState(row.attempts++, row.lastWaitNanos);
        if (miss != null) {
            row.lastFailure = miss.words();
            long elapsed = Duration.between(row.queuedAt, now).toNanos();
            if (RetryDecision.decide(POLICY, state, miss.failure(), () -> elapsed, random)
                    instanceof Decision.Wait wait) {
                row.lastWaitNanos = wait.next().lastWaitNanos();
                row.dueAt = now.plusNanos(wait.nanos());
                return;
            }
        }
        row.state = miss == null ? DeliveryState.DELIVERED : DeliveryState.FAILED;
        row.dueAt = now;
        row.repeatAt = repeats ? now.plus(REPEAT_EVERY) : null;
    }

    /** A repeat is not retried, since the next is a minute away. One that arrives makes good a failed delivery. */
    static void afterRepeat(NotificationRow row, @Nullable Miss miss, Instant now) {
        if (row.state == DeliveryState.PENDING) {
            return;
        }
        if (miss == null) {
            row.state = DeliveryState.DELIVERED;
        }
        boolean over = row.status == IncidentStatus.RESOLVED && now.isAfter(row.dueAt.plus(REPEAT_RESOLUTION_FOR));
        row.repeatAt = over ? null : now.plus(REPEAT_EVERY);
    }
}
