package io.reprise.decision;

import io.reprise.policy.Conditions;
import io.reprise.policy.NetworkError;
import io.reprise.policy.Policy;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one attempt failed. An adapter makes one and adds what it knows; the policy says what that is worth. */
public final class Failure {
    /** Statuses with which a target says it did not take the request on. */
    private static final Set<String> REFUSALS = Set.of("408", "409", "429", "503", "RESOURCE_EXHAUSTED");

    private final String cause;
    private final List<Throwable> errors;
    private final @Nullable NetworkError network;
    private final @Nullable String status;
    private boolean vouchedFor;
    private boolean neverSent;
    private boolean oneShot;
    private boolean outcomeUnknown;
    private boolean spent;
    private boolean toldToStop;
    private Duration retryAfter = Duration.ZERO;
    private int resends;

    private Failure(String cause, List<Throwable> errors, @Nullable NetworkError network, @Nullable String status) {
        this.cause = cause;
        this.errors = errors;
        this.network = network;
        this.status = status;
    }

    /** An exception, classified by its type and its causes. */
    public static Failure of(Throwable error) {
        List<Throwable> errors = Throwables.withCauses(error);
        String grpcCode = Throwables.grpcCode(errors);
        String code = grpcCode != null ? grpcCode : Throwables.httpStatus(errors);
        NetworkError network = Throwables.networkError(errors);
        String cause = network != null
                ? network.name().toLowerCase(Locale.ROOT)
                : code != null ? code : error.getClass().getName();
        return new Failure(cause, errors, network, code);
    }

    /** An answer with an HTTP status such as {@code 503} or a gRPC code such as {@code UNAVAILABLE}. */
    public static Failure ofStatus(String status) {
        return new Failure(status, List.of(), null, status);
    }

    /** An answer that a client has turned into an exception. A policy can name either. */
    public static Failure ofStatus(String status, Throwable error) {
        return new Failure(status, Throwables.withCauses(error), null, status);
    }

    /** A result that the application asked to have retried. */
    public static Failure ofResult() {
        return new Failure("result", List.of(), null, null).vouchedFor();
    }

    /** It is worth retrying whatever {@code retryOn} says, though {@code neverRetryOn} still wins. */
    public Failure vouchedFor() {
        vouchedFor = true;
        return this;
    }

    /** The request provably never left, so even a write may be repeated. */
    public Failure neverSent() {
        neverSent = true;
        return this;
    }

    /** The request cannot be made again, as when its body has been drained. */
    public Failure oneShot() {
        oneShot = true;
        return this;
    }

    /** A write or commit got no answer. Whatever the policy says, neither this call nor one above repeats it. */
    public Failure outcomeUnknown() {
        outcomeUnknown = true;
        return this;
    }

    /** Something further down the chain has already retried it. */
    public Failure spent() {
        spent = true;
        return this;
    }

    /** The target itself asked not to be retried. */
    public Failure toldToStop() {
        toldToStop = true;
        return this;
    }

    public Failure retryAfter(Duration wait) {
        retryAfter = wait;
        return this;
    }

    /** The client library sent the request this many more times by itself. Each uses up a retry. */
    public Failure resent(int times) {
        resends = times;
        return this;
    }

    /** A status, a network error or an exception's class: never a message, which could hold anything. */
    public String cause() {
        return cause;
    }

    public boolean wasNeverSent() {
        return neverSent;
    }

    /** Whether it most likely never reached the target. Unlike {@link #wasNeverSent()}, that is no proof. */
    public boolean isUnreached() {
        return neverSent || network == NetworkError.CONNECT || network == NetworkError.DNS;
    }

    /** A network error, less the resets that look just like a decoder's complaint about truncated or malformed data. */
    public boolean isSurelyNetworkError() {
        if (network != NetworkError.RESET) {
            return network != null;
        }
        Throwable root = errors.get(errors.size() - 1);
        return !(root instanceof EOFException) && root.getClass() != IOException.class;
    }

    public boolean isTimeout() {
        return network == NetworkError.TIMEOUT || "DEADLINE_EXCEEDED".equals(status);
    }

    public boolean isCancellation() {
        return Throwables.isCancellation(errors);
    }

    public boolean isOutcomeUnknown() {
        return outcomeUnknown;
    }

    public boolean isSpent() {
        return spent;
    }

    public boolean wasToldToStop() {
        return toldToStop;
    }

    public boolean asksToWait() {
        return !retryAfter.isZero();
    }

    public int resends() {
        return resends;
    }

    /** Whether the policy finds it worth retrying. In background work, every exception is. */
    public boolean isRetryable(Policy policy, boolean background) {
        boolean thrown = !errors.isEmpty();
        if (isIn(policy.neverRetryOn()) || (thrown && errors.get(0) instanceof VirtualMachineError)) {
            return false;
        }
        return vouchedFor || isIn(policy.retryOn()) || (background && thrown && errors.get(0) instanceof Exception);
    }

    private boolean isIn(Conditions conditions) {
        if ((network != null && conditions.lists(network)) || (status != null && conditions.listsStatus(status))) {
            return true;
        }
        for (Throwable error : errors) {
            if (conditions.lists(error.getClass())) {
                return true;
            }
        }
        return false;
    }

    boolean mayHaveLanded() {
        // A target that answers "spent" may be saying that it has made a write of its own.
        return !neverSent && (spent || (status != null ? !REFUSALS.contains(status) : !errors.isEmpty()));
    }

    boolean isOneShot() {
        return oneShot;
    }

    Duration askedWait() {
        return retryAfter;
    }
}
