package io.reprise.okhttp;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Lane;
import io.reprise.http.HttpCall;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.util.concurrent.CancellationException;
import okhttp3.Headers;
import okhttp3.MultipartBody;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Makes the request for each attempt of one call, and translates how the attempt went. */
final class Attempts {
    private static final long ONE_SHOT = -1;

    final HttpCall http;

    private final Request request;
    private final long bodyLength;
    private ResendGuard.Progress progress = new ResendGuard.Progress(false, false);

    Attempts(Lane route, Request request) {
        this.request = request;
        http = new HttpCall(route, request.method(), request.url().encodedPath(), request::header);
        bodyLength = replayableLength(request.body());
    }

    Request next(Attempt attempt) {
        // Whatever failed the last attempt may have closed every pooled connection, so a retry trusts them less.
        progress = new ResendGuard.Progress(
                http.lane().isObserving(), http.intent().repeatable() && attempt.number() == 1);
        Request.Builder next = request.newBuilder().tag(ResendGuard.Progress.class, progress);
        Headers headers = request.headers();
        for (int i = 0; i < headers.size(); i++) {
            if (http.drops(headers.name(i))) {
                next.removeHeader(headers.name(i));
            }
        }
        http.writeHeaders(attempt, next::header);
        return next.build();
    }

    @Nullable
    Failure ofResponse(Response response, Attempt attempt) {
        Failure failure = http.ofResponse(response.code(), response::header, attempt);
        return failure == null || isBodyIntact() ? failure : failure.oneShot();
    }

    /** OkHttp cancels a call to time it out, so {@code cancelled} alone does not mean that somebody gave up. */
    Failure ofError(Throwable error, boolean cancelled) {
        Throwable meaning = error;
        if (error instanceof InterruptedIOException && "timeout".equals(error.getMessage())) {
            meaning = new SocketTimeoutException().initCause(error);
        } else if (cancelled && !(error instanceof SocketTimeoutException)) {
            meaning = new CancellationException();
        }
        Failure failure = http.ofError(meaning, !progress.sent && !progress.observing);
        return !progress.bodyRead || isBodyIntact() ? failure : failure.oneShot();
    }

    private boolean isBodyIntact() {
        return bodyLength != ONE_SHOT && bodyLength == replayableLength(request.body());
    }

    /**
     * Bodies that wrap a stream seldom say {@code isOneShot()}. They give themselves away by having no length, or one that
     * shrinks. If one claims its length again and falls short, OkHttp leaves the request incomplete.
     */
    private static long replayableLength(@Nullable RequestBody body) {
        if (body instanceof MultipartBody multipart) {
            long sum = 0;
            for (MultipartBody.Part part : multipart.parts()) {
                long length = replayableLength(part.body());
                if (length == ONE_SHOT) {
                    return ONE_SHOT;
                }
                sum += length;
            }
            return sum;
        }
        try {
            return body == null ? 0 : body.isOneShot() || body.isDuplex() ? ONE_SHOT : body.contentLength();
        } catch (IOException closed) {
            return ONE_SHOT;
        }
    }
}
