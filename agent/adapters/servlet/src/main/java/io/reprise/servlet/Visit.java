package io.reprise.servlet;

import io.reprise.chain.Inbound;
import io.reprise.chain.Marks;
import io.reprise.http.HttpCall;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** One request, across its dispatches and threads. */
final class Visit implements AsyncListener {
    final Inbound inbound;

    private final ServletContext context;
    private final HttpServletResponse response;
    private volatile boolean completed;

    Visit(Inbound inbound, ServletContext context, HttpServletResponse response) {
        this.inbound = inbound;
        this.context = context;
        this.response = response;
    }

    /** Whether a header may cross between the caller and the application. */
    boolean passes(String header) {
        return !(inbound.isGateway() && Marks.isMark(header));
    }

    /** Marks the response as it stands, if that is due. */
    void mark() {
        if (isMarkable() && HttpCall.isFailure(response.getStatus())) {
            markAsFailed();
        }
    }

    void markAsFailed() {
        if (isMarkable() && !response.isCommitted()) {
            response.setHeader(Marks.SPENT, Marks.SET);
        }
    }

    /** Once it is complete, the container may be using the response object for another request. */
    private boolean isMarkable() {
        return !completed && inbound.isSpent();
    }

    /**
     * Answers for an uncaught exception, unless the container's own answer would do. That is a 500 with the headers
     * wiped.
     *
     * @return whether it has answered
     */
    boolean answer(Throwable uncaught) {
        int status = inbound.statusOf(uncaught);
        boolean containersWillDo = status == HttpServletResponse.SC_INTERNAL_SERVER_ERROR && !inbound.isSpent();
        if (containersWillDo || completed || response.isCommitted()) {
            return false;
        }
        markAsFailed();
        try {
            response.sendError(status);
        } catch (IOException callerGone) {
            return false;
        }
        context.log("A request's handler threw, so " + status + " was sent", uncaught);
        return true;
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
        // Each new asynchronous cycle forgets its listeners, and ChainedRequest adds this one again.
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        markAsFailed();
    }

    @Override
    public void onError(AsyncEvent event) {
        markAsFailed();
    }

    @Override
    public void onComplete(AsyncEvent event) {
        completed = true;
        inbound.end();
    }
}
