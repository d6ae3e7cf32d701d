package io.reprise.idempotency;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;

/** One run of the handler, under a claim that is settled once when it ends. */
final class Handling implements AsyncListener {
    final RecordedResponse response;

    private final Keys keys;
    private final Claim claim;
    private volatile boolean asynchronous;
    private volatile boolean broken;

    Handling(Keys keys, Claim claim, HttpServletResponse response, int responseLimit) {
        this.keys = keys;
        this.claim = claim;
        this.response = new RecordedResponse(response, responseLimit);
    }

    void run(HttpServletRequest request, byte[] body, FilterChain chain) throws IOException, ServletException {
        request.setAttribute(Claim.ATTRIBUTE, claim);
        try {
            chain.doFilter(new BufferedRequest(request, body, this), response);
        } catch (Throwable error) {
            broken = true;
            throw error;
        } finally {
            if (!asynchronous) {
                settle();
            }
        }
        if (!asynchronous) {
            response.getOutputStream().letThrough();
        }
    }

    void continueIn(AsyncContext context) {
        if (!asynchronous) {
            asynchronous = true;
            context.addListener(this);
            try {
                response.getOutputStream().letThrough();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void settle() {
        if (broken) {
            keys.abandon(claim);
        } else {
            keys.complete(claim, response.getStatus(), response.result());
        }
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
        event.getAsyncContext().addListener(this);
    }

    /** The work may still be going on, so whatever is answered now is not its result. */
    @Override
    public void onTimeout(AsyncEvent event) {
        broken = true;
    }

    @Override
    public void onError(AsyncEvent event) {
        broken = true;
    }

    @Override
    public void onComplete(AsyncEvent event) {
        settle();
    }
}
