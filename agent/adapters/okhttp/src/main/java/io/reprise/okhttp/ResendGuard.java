package io.reprise.okhttp;

import java.io.IOException;
import java.net.ProtocolException;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Stops OkHttp from sending a request again by itself once the target may have seen it.
 *
 * <p>{@code retryOnConnectionFailure(false)} would not do: it misses 503s, and it also stops OkHttp from trying a host's
 * other addresses. So two interceptors stand either side of OkHttp's retry loop. The inner one disguises whatever would
 * cause a resend, and the outer one takes the disguise off.
 */
final class ResendGuard {
    private static final String RETRY_AFTER = "Retry-After";

    /** OkHttp reads a Retry-After that is not a number as "never". */
    private static final String WITHHELD = "withheld:";

    private ResendGuard() {}

    static OkHttpClient install(OkHttpClient client) {
        OkHttpClient.Builder builder = client.newBuilder().addInterceptor(ResendGuard::reveal);
        builder.networkInterceptors().add(0, ResendGuard::disguise);
        return builder.build();
    }

    private static Response disguise(Interceptor.Chain chain) throws IOException {
        Progress progress = chain.call().request().tag(Progress.class);
        if (progress == null || progress.observing) {
            return chain.proceed(chain.request());
        }
        boolean sentBefore = progress.sent;
        boolean stale = IdleConnections.closeIfStale(chain.connection(), progress.repeatable);
        progress.bodyRead = true;
        progress.sent |= !stale;
        Response response;
        try {
            response = chain.proceed(chain.request());
        } catch (IOException e) {
            if (stale || wasTurnedAway(e)) {
                progress.sent = sentBefore;
                throw e;
            }
            throw new Unrecoverable(e);
        }
        IdleConnections.used(chain.connection());
        if (!invitesResend(response)) {
            return response;
        }
        return response.newBuilder()
                .header(RETRY_AFTER, WITHHELD + response.header(RETRY_AFTER, ""))
                .build();
    }

    private static Response reveal(Interceptor.Chain chain) throws IOException {
        Response response;
        try {
            response = chain.proceed(chain.request());
        } catch (Unrecoverable e) {
            throw e.original;
        }
        String header = invitesResend(response) ? response.header(RETRY_AFTER) : null;
        if (header == null || !header.startsWith(WITHHELD)) {
            return response;
        }
        String original = header.substring(WITHHELD.length());
        Response.Builder restored = response.newBuilder();
        return (original.isEmpty() ? restored.removeHeader(RETRY_AFTER) : restored.header(RETRY_AFTER, original))
                .build();
    }

    private static boolean invitesResend(Response response) {
        return response.code() == 408 || response.code() == 503;
    }

    /** HTTP/2's two promises that a request was not processed. OkHttp keeps their types internal. */
    private static boolean wasTurnedAway(IOException error) {
        String type = error.getClass().getSimpleName();
        @Nullable String message = error.getMessage();
        return type.equals("ConnectionShutdownException")
                || (type.equals("StreamResetException") && message != null && message.endsWith("REFUSED_STREAM"));
    }

    /** How far one attempt got. It travels as a tag on the attempt's request. */
    static final class Progress {
        final boolean observing;
        final boolean repeatable;

        /** Whether the target may have seen a request, including one that was then redirected. */
        volatile boolean sent;

        volatile boolean bodyRead;

        Progress(boolean observing, boolean repeatable) {
            this.observing = observing;
            this.repeatable = repeatable;
        }
    }

    /** OkHttp never recovers from a protocol error. */
    private static final class Unrecoverable extends ProtocolException {
        final IOException original;

        Unrecoverable(IOException original) {
            this.original = original;
        }
    }
}
