package io.reprise.decision;

import io.reprise.policy.Conditions;
import io.reprise.policy.NetworkError;
import io.reprise.policy.Policy;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one attempt failed. An adapter makes one and adds what it knows; the policy says what that is worth. */
public final class Failure {
    /** Statuses with which a target says it did not take the request on. */
    private static final Set<String> REFUSALS = Set.of("408", "409", "429", "503", "RESOURCE_EXHAUSTED");

    // Bits, since every call in backoff keeps its failure.
    private static final int VOUCHED_FOR = 1 << 0;
    private static final int NEVER_SENT = 1 << 1;
    private static final int ONE_SHOT = 1 << 2;
    private static final int OUTCOME_UNKNOWN = 1 << 3;
    private static final int SPENT = 1 << 4;
    private static final int TOLD_TO_STOP = 1 << 5;
    private static final int CANCELLATION = 1 << 6;

    private final @Nullable Throwable error;
    private final @Nullable NetworkError network;
    private final @Nullable String status;
    private byte facts;
    private Duration retryAfter = Duration.ZERO;
    private short resends;

    private Failure(@Nullable Throwable error, @Nullable NetworkError network, @Nullable String status) {
        this.error = error;
        this.network = network;
        this.status = status;
    }

    /** An exception, classified by its type and its causes. */
    public static Failure of(Throwable error) {
        Diagnosis found = Diagnosis.of(error);
        return new Failure(error, found.network(), found.status()).cancelledIf(found);
    }

    /** An answer with an HTTP status such as {@code 503} or a gRPC code such as {@code UNAVAILABLE}. */
    public static Failure ofStatus(String status) {
        return new Failure(null, null, status);
    }

    /** An answer that a client has turned into an exception. A policy can name either. */
    public static Failure ofStatus(String status, Throwable error) {
        return new Failure(error, null, status).cancelledIf(Diagnosis.of(error));
    }

    /** A result that the application asked to have retried. */
    public static Failure ofResult() {
        return new Failure(null, null, null).vouchedFor();
    }

    /** It is worth retrying whatever {@code retryOn} says, though {@code neverRetryOn} still wins. */
    public Failure vouchedFor() {
        return with(VOUCHED_FOR);
    }

    /** The request provably never left, so even a write may be repeated. */
    public Failure neverSent() {
        return with(NEVER_SENT);
    }

    /** The request cannot be made again, as when its body has been drained. */
    public Failure oneShot() {
        return with(ONE_SHOT);
    }

    /** A write or commit got no answer. Whatever the policy says, neither this call nor one above repeats it. */
    public Failure outcomeUnknown() {
        return with(OUTCOME_UNKNOWN);
    }

    /** Something further down the chain has already retried it. */
    public Failure spent() {
        return with(SPENT);
    }

    /** The target itself asked not to be retried. */
    public Failure toldToStop() {
        return with(TOLD_TO_STOP);
    }

    public Failure retryAfter(Duration wait) {
        retryAfter = wait;
        return this;
    }

    /** The client library sent the request this many more times by itself. Each uses up a retry. */
    public Failure resent(int times) {
        resends = (short) Math.min(times, Short.MAX_VALUE);
        return this;
    }

    /** A status, a network error or an exception's class: never a message, which could hold anything. */
    public String cause() {
        if (network != null) {
            return network.word();
        }
        return status != null ? status : error != null ? error.getClass().getName() : "result";
    }

    public boolean wasNeverSent() {
        return has(NEVER_SENT);
    }

    /** Whether it most likely never reached the target. Unlike {@link #wasNeverSent()}, that is no proof. */
    public boolean isUnreached() {
        return has(NEVER_SENT) || network == NetworkError.CONNECT || network == NetworkError.DNS;
    }

    /** A network error, less the resets that look just like a decoder's complaint about truncated or malformed data. */
    public boolean isSurelyNetworkError() {
        if (network != NetworkError.RESET || error == null) {
            return network != null;
        }
        Throwable root = Diagnosis.of(error).root();
        return !(root instanceof EOFException) && root.getClass() != IOException.class;
    }

    public boolean isTimeout() {
        return network == NetworkError.TIMEOUT || "DEADLINE_EXCEEDED".equals(status);
    }

    public boolean isCancellation() {
        return has(CANCELLATION);
    }

    public boolean isOutcomeUnknown() {
        return has(OUTCOME_UNKNOWN);
    }

    public boolean isSpent() {
        return has(SPENT);
    }

    public boolean wasToldToStop() {
        return has(TOLD_TO_STOP);
    }

    public boolean asksToWait() {
        return !retryAfter.isZero();
    }

    public int resends() {
        return resends;
    }

    /** Whether the policy finds it worth retrying. In background work, every exception is. */
    public boolean isRetryable(Policy policy, boolean background) {
        if (isIn(policy.neverRetryOn()) || error instanceof VirtualMachineError) {
            return false;
        }
        return has(VOUCHED_FOR) || isIn(policy.retryOn()) || (background && error instanceof Exception);
    }

    private Failure cancelledIf(Diagnosis found) {
        return found.cancellation() ? with(CANCELLATION) : this;
    }

    private Failure with(int fact) {
        facts = (byte) (facts | fact);
        return this;
    }

    private boolean has(int fact) {
        return (facts & fact) != 0;
    }

    private boolean isIn(Conditions conditions) {
        if ((network != null && conditions.lists(network)) || (status != null && conditions.listsStatus(status))) {
            return true;
        }
        return error != null
                && conditions.namesExceptions()
                && Throwables.first(error, each -> conditions.lists(each.getClass())) != null;
    }

    boolean mayHaveLanded() {
        // A target that answers "spent" may be saying that it has made a write of its own.
        return !has(NEVER_SENT) && (has(SPENT) || (status != null ? !REFUSALS.contains(status) : error != null));
    }

    boolean isOneShot() {
        return has(ONE_SHOT);
    }

    Duration askedWait() {
        return retryAfter;
    }
}
