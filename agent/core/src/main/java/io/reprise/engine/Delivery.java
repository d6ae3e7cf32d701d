package io.reprise.engine;

import static java.util.Objects.requireNonNullElse;

import io.reprise.call.DeadLetter;
import io.reprise.decision.Circumstances;
import io.reprise.decision.Decision;
import io.reprise.decision.Failure;
import io.reprise.decision.Reason;
import io.reprise.decision.RetryDecision;
import io.reprise.decision.RetryState;
import io.reprise.message.UnreadableMessageException;
import io.reprise.policy.OnExhausted;
import io.reprise.policy.Policy;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One message's way through its policy, without the waiting: a consumer calls {@link #advance} until it is
 * {@link #DONE}, and only then acknowledges the message. One thread at a time advances it.
 *
 * <p>Its clock counts only attempts and the waits that the policy chose. A pause, an unknown policy, an open breaker and
 * a consumer that is down or busy use none of the retry window. In telemetry the message is one call, counted when it is
 * done, so one that changes hands on the way is still counted once.
 */
public final class Delivery {
    /** From {@link #advance}, in place of a wait: the message was handled, or is safe elsewhere. */
    public static final long DONE = -1;

    /** How soon to look again at something that ends unannounced, such as a pause. */
    private static final long RECHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A hold has no end, so a policy without waits must not make it spin. */
    private static final long SHORTEST_HOLD_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Inbox inbox;
    private final Lane lane;
    private final Timekeeper time;
    private final boolean lastAttempt;

    private int attempts;
    private RetryState state = RetryState.FIRST_ATTEMPT;
    private long elapsed;
    private @Nullable Undecided undecided;
    private volatile long due;
    private volatile @Nullable Reason heldBy;
    private volatile @Nullable DeadLettering deadLettering;

    Delivery(Inbox inbox, boolean lastAttempt) {
        this.inbox = inbox;
        this.lane = inbox.lane;
        this.time = lane.engine.time;
        this.lastAttempt = lastAttempt;
    }

    /** Takes every step that is due, with at most one attempt. Returns {@link #DONE} or {@link #waitNanos()}. */
    public long advance(Message message) {
        long wait = waitNanos();
        if (wait > 0) {
            return wait;
        }
        if (isStopping(message)) {
            return RECHECK_NANOS;
        }
        if (deadLettering == null && undecided == null && !isHeld(message) && attempt(message)) {
            return DONE;
        }
        Undecided failed = undecided;
        if (failed != null && !isStopping(message) && !isHeld(message)) {
            undecided = null;
            decide(message, failed);
        }
        DeadLettering ending = deadLettering;
        if (ending != null) {
            long next = ending.advance(message);
            if (next == DONE) {
                return DONE;
            }
            due = next;
        }
        return waitNanos();
    }

    /** How long until {@link #advance} may have something to do; 0 if it has now. Any thread may ask. */
    public long waitNanos() {
        long left = due == 0 ? 0 : due - time.nanos();
        if (left > 0) {
            return left;
        }
        DeadLettering ending = deadLettering;
        boolean stalled = ending != null ? ending.awaitsBroker() : heldBy != null && heldBy == obstacle();
        return stalled ? RECHECK_NANOS : 0;
    }

    /** A short line of ASCII from which {@link Inbox#resume} carries on, in any process. */
    public String progress() {
        long left = Math.max(0, due - time.nanos());
        return new Progress(attempts, state, elapsed, time.now().plusNanos(left)).format();
    }

    void restore(Progress progress) {
        attempts = progress.attempts();
        state = progress.state();
        elapsed = progress.elapsedNanos();
        due = time.nanos()
                + progress.nanosUntilDue(time.now(), lane.binding().policy.retryWindow());
    }

    static boolean isStopping(Message message) {
        return message.isStopping() || Thread.currentThread().isInterrupted();
    }

    /** What keeps a message that has failed from being either retried or given up. */
    private @Nullable Reason obstacle() {
        if (!lane.binding().known) {
            return Reason.NO_POLICY_YET;
        }
        return lane.target.isPaused(true) ? Reason.PAUSED : null;
    }

    private boolean isHeld(Message message) {
        Reason obstacle = attempts == 0 || lastAttempt ? null : obstacle();
        if (obstacle != null) {
            hold(message, obstacle);
        }
        return obstacle != null;
    }

    private void hold(Message message, Reason reason) {
        inbox.held(message, attempts, reason, heldBy != reason);
        heldBy = reason;
    }

    /** Whether the message was handled. */
    private boolean attempt(Message message) {
        Binding binding = lane.binding();
        long start = time.nanos();
        int permit = binding.admit(start);
        if (permit == CircuitBreaker.REFUSED) {
            hold(message, Reason.BREAKER);
            due = start + SHORTEST_HOLD_NANOS;
            return false;
        }
        attempts++;
        Duration timeout = binding.policy.attemptTimeout();
        long deadline = timeout == null ? Timekeeper.NEVER : start + timeout.toNanos();
        Throwable thrown = new MessageAttempt(message, attempts, deadline, time).run();
        if (thrown == null) {
            inbox.handled();
            lane.countSuccess(binding, attempts - 1, permit, start - elapsed, start);
            if (attempts > 1) {
                lane.engine.events.rescued(lane, attempts);
            }
            return true;
        }
        long now = time.nanos();
        elapsed += now - start;
        Undecided failed = classify(thrown);
        undecided = failed;
        Health health = failed.unreadable || !failed.failure.isRetryable(binding.policy, true)
                ? Health.SOUND
                : isStopping(message) ? Health.EXCUSED : Health.FAULT;
        lane.countFailure(binding, attempts > 1, permit, failed.failure, health, start, now);
        return false;
    }

    private void decide(Message message, Undecided failed) {
        Policy policy = lane.binding().rule.at(time.now());
        Circumstances circumstances = () -> elapsed;
        Decision decision = failed.unreadable
                ? new Decision.Stop(Reason.NOT_RETRYABLE)
                : lastAttempt
                        ? new Decision.Stop(Reason.RETRIES_USED_UP)
                        : RetryDecision.decide(policy, state, failed.failure, circumstances, lane.engine.random);
        if (decision instanceof Decision.Wait wait) {
            heldBy = null;
            retryAfter(wait.next(), failed);
            return;
        }
        Reason reason = ((Decision.Stop) decision).reason();
        // Holding a message that can never succeed would block the ones behind it for good.
        if (policy.onExhausted() == OnExhausted.HOLD && reason != Reason.NOT_RETRYABLE && !lastAttempt) {
            hold(message, reason);
            long longest = policy.backoff().waitNanos(Integer.MAX_VALUE, state.lastWaitNanos(), lane.engine.random);
            retryAfter(new RetryState(state.retries(), Math.max(longest, SHORTEST_HOLD_NANOS)), failed);
        } else {
            DeadLetter letter =
                    new DeadLetter(lane.engine.settings().service(), attempts, reason, failed.error, time.now());
            deadLettering = new DeadLettering(inbox, letter, failed.failure.cause(), elapsed);
        }
    }

    private void retryAfter(RetryState next, Undecided failed) {
        state = next;
        long wait = next.lastWaitNanos();
        elapsed += wait;
        long now = time.nanos();
        due = now + wait;
        lane.engine.events.retrying(lane, attempts, failed.failure.cause(), failed.error, wait, now);
    }

    private Undecided classify(Throwable thrown) {
        Throwable error =
                thrown instanceof UnreadableMessageException ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
        // Vouching covers Errors too: a missing class must not pour a whole topic into dead letters at full speed.
        Failure failure = Failure.of(error).vouchedFor();
        boolean outage = failure.isSurelyNetworkError() || failure.isTimeout();
        boolean unreadable = thrown instanceof UnreadableMessageException decoding
                && (decoding.isRejection() || (!outage && (lastAttempt || inbox.blameUnreadable())));
        return new Undecided(error, failure, unreadable);
    }

    /** A failed attempt whose sequel has not been decided yet. */
    private record Undecided(Throwable error, Failure failure, boolean unreadable) {}
}
