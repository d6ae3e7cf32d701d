package io.reprise.server.api;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.reprise.server.policy.change.Reasons;
import io.reprise.server.policy.model.Durations;
import io.reprise.snapshot.Names;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Refuses a request. The client receives it as a {@link Problem}. */
public final class ApiException extends RuntimeException {
    private final Problem problem;
    private final Map<String, String> headers = new HashMap<>(Map.of("Content-Type", Problem.MEDIA_TYPE));

    /** The code is in kebab case, such as {@code stale-entry}. */
    public ApiException(int status, String code, String detail, List<FieldError> errors) {
        super(detail);
        problem = new Problem(
                HttpResponseStatus.valueOf(status).reasonPhrase(), status, code, detail, List.copyOf(errors));
        if (status == 401) {
            headers.put("WWW-Authenticate", "Bearer");
        }
    }

    public ApiException(int status, String code, String detail) {
        this(status, code, detail, List.of());
    }

    public static ApiException notFound(String detail) {
        return new ApiException(404, "not-found", detail);
    }

    /** Nothing was done, and the client may try again after a while. */
    public static ApiException later(String code, String detail, long seconds) {
        ApiException refusal = new ApiException(429, code, detail);
        refusal.headers.put("Retry-After", Long.toString(seconds));
        return refusal;
    }

    /** The request waited in vain for its share of memory. */
    public static ApiException busy() {
        return later("busy", "The server is busy with other large requests. Try again shortly.", 5);
    }

    /** The request could be read, but its values are refused. */
    public static ApiException invalid(List<FieldError> errors) {
        String detail = errors.stream().map(FieldError::toString).collect(Collectors.joining("; "));
        return new ApiException(422, "invalid", detail, errors);
    }

    public static ApiException invalid(String field, String cause) {
        return invalid(List.of(new FieldError(field, null, cause)));
    }

    public static ApiException databaseUnavailable() {
        return new ApiException(
                503,
                "database-unavailable",
                "The server's database cannot be reached or its disk cannot be written. Agents keep their policies. Try again later, and first check whether a change was saved.");
    }

    /** Returns a field's value if it is a valid name, and refuses the request if not. */
    public static String requireName(String field, @Nullable String name) {
        if (name == null) {
            throw invalid(field, "is required");
        }
        String problem = Names.problem(name);
        if (problem != null) {
            throw invalid(field, problem);
        }
        return name;
    }

    /** Returns a field's value if it is in range, and refuses the request if not. */
    public static int requireBetween(String field, int value, int least, int most) {
        if (value < least || value > most) {
            throw invalid(field, "must be between " + least + " and " + most);
        }
        return value;
    }

    /** Reads a field such as {@code 15m}, and refuses the request unless it is from a second to {@code longest}. */
    public static Duration requireDuration(String field, String written, Duration longest) {
        Duration duration;
        try {
            duration = Durations.parse(written);
        } catch (IllegalArgumentException e) {
            throw invalid(field, String.valueOf(e.getMessage()));
        }
        if (duration.toSeconds() < 1 || duration.compareTo(longest) > 0) {
            throw invalid(field, "must be between 1s and " + Durations.format(longest));
        }
        return duration;
    }

    /** Returns an optional comment as it is to be stored, empty for none, or refuses the request. */
    public static String requireComment(@Nullable String comment) {
        return comment == null || comment.isBlank() ? "" : requireReason("comment", comment.strip());
    }

    /** Returns free text that says why, stripped, and refuses the request if it is empty or will not do. */
    public static String requireReason(String field, String written) {
        String problem = Reasons.problem(written);
        if (problem != null) {
            throw invalid(field, problem);
        }
        return written.strip();
    }

    public Problem problem() {
        return problem;
    }

    /** The response headers that HTTP asks for with this problem. */
    public Map<String, String> headers() {
        return Map.copyOf(headers);
    }
}
