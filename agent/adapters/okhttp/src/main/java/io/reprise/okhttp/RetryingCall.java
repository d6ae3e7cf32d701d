package io.reprise.okhttp;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Judge;
import io.reprise.engine.Lane;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** One call as its caller sees it. Each attempt is a call of OkHttp's own, so it can be timed out by itself. */
final class RetryingCall extends CallSettings implements Judge<Response> {
    /** What {@link Attempt#timeLeft()} says when there is none. */
    private static final Duration NO_TIME = Duration.ofMillis(1);

    private final Lane route;
    private final Attempts attempts;

    private volatile boolean cancelled;
    private volatile @Nullable CompletableFuture<Response> enqueued;

    // Guarded by this.
    private boolean executed;
    private boolean blocking;
    private @Nullable Thread inBackoff;
    private boolean woken;

    RetryingCall(OkHttpClient client, Lane route, Request request) {
        super(client, request);
        this.route = route;
        attempts = new Attempts(route, request);
    }

    @Override
    public Response execute() throws IOException {
        begin(true);
        Response last;
        try {
            last = attempts.http.lane().run(attempts.http.intent(), this, this::attempt);
        } catch (IOException e) {
            throw endBackoff() ? abandoned(e) : e;
        } finally {
            endBackoff();
        }
        if (cancelled || (!last.isSuccessful() && Thread.currentThread().isInterrupted())) {
            last.close();
            throw abandoned(null);
        }
        return last;
    }

    private IOException abandoned(@Nullable IOException lastFailure) {
        IOException error = cancelled ? new IOException("Canceled") : new InterruptedIOException("interrupted");
        error.initCause(lastFailure);
        return error;
    }

    private Response attempt(Attempt attempt) throws IOException {
        endBackoff();
        if (attempt.timeLeft().filter(left -> left.compareTo(NO_TIME) <= 0).isPresent()) {
            throw new TooLate();
        }
        return newCall(attempt).execute();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback's exceptions are reported where it runs.
    public void enqueue(Callback callback) {
        begin(false);
        Lane lane = attempts.http.lane();
        Executor context = lane.callersContext();
        Thread caller = Thread.currentThread();
        CompletableFuture<Response> call = lane.runAsync(attempts.http.intent(), this, this::attemptAsync);
        enqueued = call;
        if (cancelled) {
            call.cancel(true);
        }
        call.whenComplete((response, error) -> {
            Runnable answer = () -> context.execute(() -> answer(callback, response, error));
            // A callback may block, so it never borrows the thread that enqueued or cancelled the call.
            if (error != null || caller.equals(Thread.currentThread())) {
                dispatch(answer);
            } else {
                answer.run();
            }
        });
    }

    private void dispatch(Runnable answer) {
        try {
            client.dispatcher().executorService().execute(answer);
        } catch (RejectedExecutionException shutDown) {
            answer.run();
        }
    }

    private void answer(Callback callback, Response response, @Nullable Throwable error) {
        try {
            if (error == null) {
                callback.onResponse(this, response);
            } else if (error instanceof IOException io) {
                callback.onFailure(this, io);
            } else {
                String message = error instanceof CancellationException ? "Canceled" : error.getMessage();
                callback.onFailure(this, new IOException(message, error));
            }
        } catch (IOException e) {
            System.getLogger(OkHttpClient.class.getName())
                    .log(
                            System.Logger.Level.INFO,
                            "Callback failure for " + request.url().redact(),
                            e);
        } catch (RuntimeException | Error e) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
        }
    }

    private CompletableFuture<Response> attemptAsync(Attempt attempt) {
        return FutureResponse.enqueue(newCall(attempt));
    }

    private synchronized Call newCall(Attempt attempt) {
        Call call = client.newCall(attempts.next(attempt));
        configure(call, attempt);
        if (cancelled) {
            call.cancel();
        }
        return call;
    }

    @Override
    public @Nullable Failure ofResult(Response response, Attempt attempt) {
        Failure failure = attempts.ofResponse(response, attempt);
        if (failure != null) {
            beginBackoff();
        }
        return failure;
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        beginBackoff();
        if (error instanceof TooLate) {
            return Failure.of(error).neverSent();
        }
        Call call = inFlight;
        return attempts.ofError(error, call != null && call.isCanceled());
    }

    @Override
    public Exception timeout(String message) {
        return new SocketTimeoutException(message);
    }

    private synchronized void begin(boolean onThisThread) {
        if (executed) {
            throw new IllegalStateException("Already Executed");
        }
        executed = true;
        blocking = onThisThread;
    }

    /** Only an interrupt ends a blocking call's wait, so from here {@link #cancel()} lends the thread one. */
    private synchronized void beginBackoff() {
        if (blocking) {
            inBackoff = Thread.currentThread();
            wakeIfCancelled();
        }
    }

    private synchronized void wakeIfCancelled() {
        if (cancelled && inBackoff != null && !inBackoff.isInterrupted()) {
            woken = true;
            inBackoff.interrupt();
        }
    }

    /** Takes the interrupt back, and says whether there was one to take. */
    private synchronized boolean endBackoff() {
        boolean lent = woken;
        if (lent) {
            Thread.interrupted();
        }
        woken = false;
        inBackoff = null;
        return lent;
    }

    @Override
    public void cancel() {
        Call call;
        synchronized (this) {
            cancelled = true;
            call = inFlight;
            wakeIfCancelled();
        }
        CompletableFuture<Response> future = enqueued;
        if (future != null) {
            future.cancel(true);
        }
        if (call != null) {
            call.cancel();
        }
    }

    @Override
    public Request request() {
        return request;
    }

    @Override
    public synchronized boolean isExecuted() {
        return executed;
    }

    @Override
    public boolean isCanceled() {
        return cancelled;
    }

    @Override
    public Call clone() {
        return new RetryingCall(client, route, request);
    }

    private static final class TooLate extends SocketTimeoutException {
        TooLate() {
            super("The deadline had passed before the request was sent");
        }
    }
}
