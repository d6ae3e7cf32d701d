package io.reprise.grpc;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.grpc.Deadline;
import io.grpc.Metadata;
import io.grpc.Status;
import io.reprise.call.Attempt;
import io.reprise.call.BreakerOpenException;
import io.reprise.chain.Chain;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.decision.Failure;
import io.reprise.engine.Intent;
import io.reprise.engine.Judge;
import io.reprise.engine.Lane;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Translates one unary call for the engine: what may be repeated, what each attempt carries, and how it failed. */
final class Attempts<Q, R> implements Judge<@Nullable Void> {
    /** A server learns its deadline in whole milliseconds, so may give up just ahead of the client. */
    private static final Duration AS_GOOD_AS_NO_TIME = Duration.ofMillis(2);

    private final Lane lane;
    private final Request<Q, R> request;
    private final Metadata headers;
    private final Runnable afterClose;
    private final @Nullable String callersKey;

    private volatile @Nullable Exchange<R> latest;
    private @Nullable Scope deadlineScope;
    private int previousAttempts;

    /** Whether the target may already be working on a request with this call's key. */
    private boolean keyMayBeInUse;

    Attempts(Lane lane, Request<Q, R> request, Metadata headers, Runnable afterClose) {
        this.lane = lane;
        this.request = request;
        this.headers = headers;
        this.afterClose = afterClose;
        String key = Headers.get(headers, Headers.IDEMPOTENCY_KEY);
        keyMayBeInUse = key != null && !key.isBlank();
        callersKey = keyMayBeInUse ? key : null;
    }

    CompletableFuture<@Nullable Void> start(Timekeeper time) {
        boolean repeatable = request.method.isSafe()
                || (request.method.isIdempotent() && !lane.target().isCalledFromGateway());
        Intent intent = repeatable ? Intent.REPEATABLE : Intent.write(callersKey);
        Deadline deadline = request.deadline();
        if (deadline == null) {
            return lane.runAsync(intent, this, this::send);
        }
        // The engine reads the caller's deadline from the scope as the call begins. Once that scope has ended, what the
        // call reports goes to the one around it.
        Scope scope =
                new Scope(ThreadScopes.get().current(), false, time.nanos() + deadline.timeRemaining(NANOSECONDS));
        deadlineScope = scope;
        try (Chain.Entered entered = Chain.enter(scope)) {
            return lane.runAsync(intent, this, this::send);
        } finally {
            scope.end();
            if (latest == null && scope.isSpent()) {
                scope.markSpent();
            }
        }
    }

    private CompletableFuture<@Nullable Void> send(Attempt attempt) {
        if (deadlineScope != null) {
            deadlineScope.end();
        }
        Metadata sent = Headers.copy(headers);
        if (!lane.isObserving()) {
            Headers.removeMarks(sent);
        }
        attempt.writeMarks((name, value) -> Headers.set(sent, name, value));
        if (previousAttempts > 0) {
            Headers.set(sent, Headers.PREVIOUS_ATTEMPTS, Integer.toString(previousAttempts));
        }
        if (attempt.isKeyed() && callersKey == null) {
            Headers.set(sent, Headers.IDEMPOTENCY_KEY, attempt.idempotencyKey());
        }
        Exchange<R> exchange = new Exchange<>(afterClose);
        latest = exchange;
        request.send(exchange, sent, attempt.timeLeft().orElse(null));
        return exchange.answer;
    }

    @Nullable
    Exchange<R> latest() {
        return latest;
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        Exchange<R> exchange = requireNonNull(latest);
        Status status = exchange.statusOf(error);
        Failure failure = status == null ? ofCut(error) : ofStatus(status, exchange, attempt);
        keyMayBeInUse |= !failure.wasNeverSent();
        previousAttempts += 1 + exchange.streams.resends;
        failure.resent(exchange.streams.resends);
        Deadline deadline = request.deadline();
        boolean over = request.isOneShot() || (deadline != null && deadline.isExpired() && !failure.isTimeout());
        return over ? failure.oneShot() : failure;
    }

    private static Failure ofCut(Throwable error) {
        return Failure.of(error instanceof TimeoutException ? timedOut(error).asRuntimeException() : error);
    }

    private Failure ofStatus(Status status, Exchange<R> exchange, Attempt attempt) {
        Status.Code code = status.getCode();
        if (code == Status.Code.CANCELLED && request.context.isCancelled()) {
            return Failure.of(new CancellationException());
        }
        if (code == Status.Code.DEADLINE_EXCEEDED && hasRunOut(attempt)) {
            // The channel's timer beat the engine's.
            return ofCut(new TimeoutException());
        }
        attempt.readMarks(exchange::trailer);
        // Only a status that arose in this process has a cause.
        Failure failure =
                status.getCause() == null ? Failure.ofStatus(code.name()) : Failure.of(status.asRuntimeException());
        if (code == Status.Code.UNAVAILABLE && exchange.wasNeverSent()) {
            return failure.neverSent();
        }
        boolean stillInFlight = code == Status.Code.ABORTED && attempt.isKeyed() && keyMayBeInUse;
        return stillInFlight ? failure.vouchedFor() : failure;
    }

    private static boolean hasRunOut(Attempt attempt) {
        return attempt.timeLeft()
                .filter(left -> left.compareTo(AS_GOOD_AS_NO_TIME) <= 0)
                .isPresent();
    }

    /** The status for the exception that ended the call. It has that as its cause, by which a server knows it again. */
    Status statusOf(Throwable ending) {
        Exchange<R> exchange = latest;
        Status status = exchange == null ? null : exchange.statusOf(ending);
        if (status != null) {
            return status.getCause() == null ? status.withCause(ending) : status;
        }
        if (ending instanceof TimeoutException) {
            return timedOut(ending);
        }
        Status refused = ending instanceof BreakerOpenException ? Status.UNAVAILABLE : Status.INTERNAL;
        return refused.withDescription(ending.getMessage()).withCause(ending);
    }

    private static Status timedOut(Throwable timeout) {
        return Status.DEADLINE_EXCEEDED.withDescription(timeout.getMessage()).withCause(timeout);
    }
}
