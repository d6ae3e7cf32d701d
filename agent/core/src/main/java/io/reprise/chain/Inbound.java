package io.reprise.chain;

import io.reprise.time.Timekeeper;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One inbound request, on any transport. Handle it inside {@link #enter()}; when it fails, set {@link Marks#SPENT} on the
 * response if {@link #isSpent()}; and {@link #end()} it once the response is complete.
 */
public final class Inbound {
    private final Scope scope;
    private final boolean gateway;
    private final boolean proxyRetry;

    /**
     * Applications use {@code Reprise.inbound}.
     *
     * @param gateway whether the request comes from outside the fleet, where marks are neither believed nor sent
     */
    public Inbound(Function<String, @Nullable String> header, boolean gateway, Timekeeper time) {
        this.gateway = gateway;
        long nanosLeft = gateway ? Timekeeper.NEVER : Marks.nanosLeft(header);
        long deadline = nanosLeft == Timekeeper.NEVER ? Timekeeper.NEVER : time.nanos() + nanosLeft;
        boolean marked = Marks.isRetry(header);
        proxyRetry = Marks.isProxyRetry(header, marked);
        // Retrying under a proxy's retry would multiply just as under an agent's.
        scope = new Scope(null, !gateway && (marked || proxyRetry), deadline);
    }

    /** Whether a proxy, or a gRPC client with no agent, says that the request is its own retry. */
    public boolean isProxyRetry() {
        return proxyRetry;
    }

    /** Until it is closed, calls on this thread are made on behalf of this request. */
    public Chain.Entered enter() {
        return Chain.enter(scope);
    }

    /** Whether callers must pass a failure on without retrying. Never at a gateway. */
    public boolean isSpent() {
        return !gateway && scope.isSpent();
    }

    /** Whether this is the outer side of a gateway, so that marks copied from an inner response must be stripped. */
    public boolean isGateway() {
        return gateway;
    }

    /** Whether an uncaught exception comes from a call's retryable failure, and so should leave as 503, not 500. */
    public boolean isRetryable(Throwable uncaught) {
        // Outside the fleet there is no mark to hold a retry back, and 503 would invite one.
        return scope.isRetryable(uncaught) && !(gateway && scope.mayHaveWritten());
    }

    /** The HTTP status for an uncaught exception. */
    public int statusOf(Throwable uncaught) {
        return isRetryable(uncaught) ? 503 : 500;
    }

    /** Calls that start after this, such as in a task that outlives the response, are free of the request's marks. */
    public void end() {
        scope.end();
    }
}
