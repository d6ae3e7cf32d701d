package io.reprise.http.client;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.decision.Throwables;
import io.reprise.engine.Judge;
import io.reprise.engine.Lane;
import io.reprise.http.HttpCall;
import io.reprise.time.Timekeeper;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.PushPromiseHandler;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request to the JDK's client, translated to a call and back. The engine runs one step of it at a time. */
final class ClientCall<T> implements Judge<Reception<T>> {
    /** What {@link Attempt#timeLeft()} says when there is none. */
    private static final Duration NO_TIME = Duration.ofMillis(1);

    private final HttpClient client;
    private final Timekeeper time;
    private final HttpRequest request;
    private final BodyHandler<T> handler;
    private final HttpCall http;
    private final Upload upload;
    private final Resends resends;
    private @Nullable Reception<T> latest;

    ClientCall(HttpClient client, Timekeeper time, Lane route, HttpRequest request, BodyHandler<T> handler) {
        this.client = client;
        this.time = time;
        this.request = request;
        this.handler = handler;
        http = new HttpCall(route, request.method(), request.uri(), lookUp(request.headers()));
        upload = new Upload(request.bodyPublisher().orElse(null));
        resends = new Resends(client, request.method());
    }

    HttpResponse<T> send() throws IOException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Reception<T> last;
        try {
            last = http.lane().run(http.intent(), this, this::attempt);
        } catch (IOException e) {
            throwIfInterrupted(e);
            throw e;
        } catch (InterruptedException | RuntimeException e) {
            throw e;
        } catch (Exception undeclared) {
            throw new IOException(undeclared);
        }
        if (!last.isHeld()) {
            return last.response();
        }
        try {
            throwIfInterrupted(null);
            return await(last.deliver(), Timekeeper.NEVER);
        } catch (InterruptedException e) {
            discard(last);
            throw e;
        }
    }

    /** An interrupted backoff leaves the flag set, where callers of {@code send} expect an exception. */
    private static void throwIfInterrupted(@Nullable IOException lastFailure) throws InterruptedException {
        if (Thread.interrupted()) {
            InterruptedException interrupted = new InterruptedException("Interrupted while waiting to retry");
            interrupted.initCause(lastFailure);
            throw interrupted;
        }
    }

    private Reception<T> attempt(Attempt attempt) throws IOException, InterruptedException {
        Optional<Duration> left = attempt.timeLeft();
        if (left.isPresent()) {
            if (left.get().compareTo(NO_TIME) <= 0) {
                throw new TooLate();
            }
            // The request's own timeout would not do: it ends at the headers, and starts again at each resend.
            return await(attemptAsync(attempt, null), left.get().toNanos());
        }
        Reception<T> reception = receive(attempt);
        try {
            return reception.answered(client.send(requestFor(attempt), reception));
        } catch (IOException | InterruptedException | RuntimeException e) {
            reception.abort(e);
            if (resends.refused() instanceof IOException drop && !(e instanceof InterruptedException)) {
                throw drop;
            }
            throw e;
        }
    }

    /** Throws what the client's own {@code send} would. */
    private static <V> V await(CompletableFuture<V> future, long nanos) throws IOException, InterruptedException {
        try {
            return future.get(nanos, TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            HttpTimeoutException timeout = Reception.timedOut();
            future.completeExceptionally(timeout);
            throw timeout;
        } catch (ExecutionException e) {
            Throwable cause = Throwables.unwrap(e);
            if (cause instanceof IllegalArgumentException || cause instanceof SecurityException) {
                throw (RuntimeException) cause;
            }
            throw cause instanceof IOException io ? io : new IOException(cause.getMessage(), cause);
        } finally {
            future.cancel(true);
        }
    }

    CompletableFuture<HttpResponse<T>> sendAsync(@Nullable PushPromiseHandler<T> pushes) {
        Executor context = http.lane().callersContext();
        CompletableFuture<Reception<T>> call =
                http.lane().runAsync(http.intent(), this, attempt -> attemptAsync(attempt, pushes));
        CallFuture<HttpResponse<T>> result = new CallFuture<>();
        CallFuture.onFailure(result, error -> call.cancel(true));
        CallFuture.onFailure(call, result::completeExceptionally);
        CallFuture.onSuccess(call, last -> {
            CallFuture.onFailure(result, last::abort);
            if (last.isHeld() && !result.isDone()) {
                // The body may come on the client's thread, after the engine has left the caller's context.
                CompletableFuture<HttpResponse<T>> whole = last.deliver();
                CallFuture.onSuccess(whole, response -> context.execute(() -> result.complete(response)));
                CallFuture.onFailure(whole, error -> context.execute(() -> result.completeExceptionally(error)));
            } else {
                result.complete(last.response());
            }
        });
        return result;
    }

    /** However the returned future fails, by a timeout or a cancellation too, the exchange is given up. */
    private CompletableFuture<Reception<T>> attemptAsync(Attempt attempt, @Nullable PushPromiseHandler<T> pushes) {
        Reception<T> reception = receive(attempt);
        HttpRequest sent = requestFor(attempt);
        CompletableFuture<HttpResponse<T>> exchange =
                pushes == null ? client.sendAsync(sent, reception) : client.sendAsync(sent, reception, pushes);
        CompletableFuture<Reception<T>> answer = new CompletableFuture<>();
        CallFuture.onFailure(answer, error -> {
            reception.abort(error);
            exchange.cancel(true);
        });
        CallFuture.onSuccess(exchange, response -> answer.complete(reception.answered(response)));
        CallFuture.onFailure(
                exchange, error -> answer.completeExceptionally(Objects.requireNonNullElse(resends.refused(), error)));
        return answer;
    }

    private Reception<T> receive(Attempt attempt) {
        latest = new Reception<>(handler, attempt, time);
        return latest;
    }

    private HttpRequest requestFor(Attempt attempt) {
        Map<String, String> added = new HashMap<>();
        http.writeHeaders(attempt, added::put);
        HttpRequest.BodyPublisher body = resends.watch(upload.forAttempt());
        if (body == null
                && added.isEmpty()
                && request.headers().map().keySet().stream().noneMatch(http::drops)) {
            return request;
        }
        HttpRequest.Builder copy = HttpRequest.newBuilder(request, (name, value) -> !http.drops(name));
        added.forEach(copy::setHeader);
        return (body == null ? copy : copy.method(request.method(), body)).build();
    }

    @Override
    public @Nullable Failure ofResult(Reception<T> reception, Attempt attempt) {
        resends.answered();
        HttpResponse<T> response = reception.response();
        Failure failure = http.ofResponse(response.statusCode(), lookUp(response.headers()), attempt);
        return failure == null ? null : withTransfers(failure, null);
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        return error instanceof TooLate
                ? Failure.of(error).neverSent()
                : withTransfers(http.ofError(error, resends.wroteNothing()), error);
    }

    private Failure withTransfers(Failure failure, @Nullable Throwable error) {
        failure.resent(resends.count(error));
        boolean sinkUsed = latest != null && latest.hasUsedSink();
        return upload.isSpoilt() || sinkUsed ? failure.oneShot() : failure;
    }

    @Override
    public void discard(Reception<T> reception) {
        reception.abort(new CancellationException("The response was discarded"));
    }

    @Override
    public Exception timeout(String message) {
        return new HttpTimeoutException(message);
    }

    private static Function<String, @Nullable String> lookUp(HttpHeaders headers) {
        return name -> headers.firstValue(name).orElse(null);
    }

    private static final class TooLate extends HttpTimeoutException {
        TooLate() {
            super("The deadline had passed before the request was sent");
        }
    }
}
