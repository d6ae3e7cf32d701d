package io.reprise.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.call.Attempt;
import io.reprise.chain.Marks;
import io.reprise.decision.Failure;
import io.reprise.decision.Throwables;
import io.reprise.engine.Engine;
import io.reprise.engine.Intent;
import io.reprise.engine.Lane;
import io.reprise.engine.Target;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * HTTP's rules for one outbound call. An adapter makes one per request, runs the call on its {@link #lane()} with its
 * {@link #intent()}, and lets it write each attempt's headers and judge each attempt's outcome.
 */
public final class HttpCall {
    private static final String IDEMPOTENCY_KEY = "Idempotency-Key";
    private static final int CONFLICT = 409;

    /** A gateway relays requests to APIs that it does not know, so it trusts only these to be repeatable. */
    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

    private static final Set<String> OTHER_IDEMPOTENT = Set.of("PUT", "DELETE", "TRACE");

    private final Lane lane;
    private final Intent intent;

    /** Whether the target may already be working on a request with this call's key. */
    private boolean keyMayBeInUse;

    /**
     * Sizes up a request.
     *
     * @param route the target's own lane, to pick an operation by {@code match}; or that of an operation named in code
     * @param header looks a request header up by name, ignoring case; null if it is absent
     */
    public HttpCall(Lane route, String method, URI uri, Function<String, @Nullable String> header) {
        this(route, method, uri.getRawPath(), header);
    }

    /** For a library whose URLs are slow to turn into a {@link URI}. The path is still percent-encoded. */
    public HttpCall(Lane route, String method, String rawPath, Function<String, @Nullable String> header) {
        Target target = route.target();
        lane = route == target.lane() ? target.laneMatching(method, path(rawPath)) : route;
        String key = header.apply(IDEMPOTENCY_KEY);
        keyMayBeInUse = key != null && !key.isBlank();
        intent = isRepeatable(method, target.isCalledFromGateway())
                ? Intent.REPEATABLE
                : Intent.write(keyMayBeInUse ? key : null);
    }

    /** Whether a request's method alone allows it to be sent again. */
    public static boolean isRepeatable(String method, boolean fromGateway) {
        return READS.contains(method) || (OTHER_IDEMPOTENT.contains(method) && !fromGateway);
    }

    /** The lane of the target that a URL's host means. */
    public static Lane routeTo(Engine engine, URI uri) {
        return engine.targetAt(uri.getHost(), portOf(uri)).lane();
    }

    /** The port that a URL names, or else its scheme's. */
    public static int portOf(URI uri) {
        int usual = "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80;
        return uri.getPort() < 0 ? usual : uri.getPort();
    }

    /** A path as operations are matched against it: decoded, except that an escaped slash stays inside its segment. */
    public static String path(String raw) {
        return raw.indexOf('%') < 0
                ? raw
                : URLDecoder.decode(raw.replace("+", "%2B").replaceAll("(?i)%2F", "%252F"), UTF_8);
    }

    public static boolean isFailure(int status) {
        return status >= 400;
    }

    /**
     * Whether an exception of the JDK's client says that the connection closed before any response. The client has no
     * type for that. A timeout can have the same cause, from the client closing the connection itself, and is no drop.
     */
    public static boolean isJdkDrop(Throwable error) {
        return !Failure.of(error).isTimeout()
                && Throwables.withCauses(error).stream()
                        .anyMatch(
                                each -> String.valueOf(each.getMessage()).contains("header parser received no bytes"));
    }

    public Lane lane() {
        return lane;
    }

    public Intent intent() {
        return intent;
    }

    /** Whether a request header must be left out: marks copied from an inbound request would stand in for ours. */
    public boolean drops(String header) {
        return Marks.isMark(header) && !lane.isObserving();
    }

    /** Gives {@code setHeader} what this attempt adds to the request. Each replaces any header of the same name. */
    public void writeHeaders(Attempt attempt, BiConsumer<String, String> setHeader) {
        attempt.writeMarks(setHeader);
        if (attempt.isKeyed() && intent.key() == null) {
            setHeader.accept(IDEMPOTENCY_KEY, attempt.idempotencyKey());
        }
    }

    /**
     * Judges a response, and returns null if it is a success.
     *
     * @param header looks a response header up by name, ignoring case; null if it is absent
     */
    public @Nullable Failure ofResponse(int status, Function<String, @Nullable String> header, Attempt attempt) {
        if (!isFailure(status)) {
            return null;
        }
        attempt.readMarks(header);
        // Under a key that the target cannot have seen before, 409 is an ordinary conflict.
        boolean stillInFlight = status == CONFLICT && attempt.isKeyed() && keyMayBeInUse;
        keyMayBeInUse = true;
        Failure failure = Failure.ofStatus(Integer.toString(status));
        return stillInFlight ? failure.vouchedFor() : failure;
    }

    /**
     * Judges an exception.
     *
     * @param nothingWritten whether the adapter knows that no request went out earlier in the attempt, such as one that
     *     was then redirected. Only then does a failure to connect prove that the call never left.
     */
    public Failure ofError(Throwable error, boolean nothingWritten) {
        Failure failure = Failure.of(error);
        if (nothingWritten && failure.isUnreached()) {
            return failure.neverSent();
        }
        keyMayBeInUse = true;
        return failure;
    }
}
