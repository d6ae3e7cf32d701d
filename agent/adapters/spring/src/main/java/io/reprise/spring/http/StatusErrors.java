package io.reprise.spring.http;

import feign.FeignException;
import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.decision.Throwables;
import io.reprise.http.HttpCall;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import java.util.Collection;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.client.RestClientResponseException;
import org.springframework.web.reactive.function.client.WebClientResponseException;

/** Reads the exceptions that clients make of a failed response, whichever of them the application has. */
public final class StatusErrors {
    private static final boolean REST = Internals.isPresent("org.springframework.web.client.RestClient");
    private static final boolean REACTIVE =
            Internals.isPresent("org.springframework.web.reactive.function.client.WebClient");
    private static final boolean FEIGN = Internals.isPresent("feign.FeignException");
    private static final Policy BUILT_IN = Policy.builtIn(Layer.SERVICE);

    private StatusErrors() {}

    /** Judges an exception by the response behind it, if there is one. */
    public static Failure judge(Throwable error, Attempt attempt) {
        Answer answer = answerBehind(error);
        if (answer == null) {
            return Failure.of(error);
        }
        attempt.readMarks(answer.header);
        return answer.failure(error);
    }

    /** Whether an uncaught exception stands for a response such as 503, which the engine saw only as a result. */
    public static boolean isRetryable(Throwable uncaught) {
        Answer answer = answerBehind(uncaught);
        return answer != null && answer.failure(uncaught).isRetryable(BUILT_IN, false);
    }

    private static @Nullable Answer answerBehind(Throwable error) {
        for (Throwable each : Throwables.withCauses(error)) {
            if (REST && each instanceof RestClientResponseException rest) {
                HttpHeaders headers = rest.getResponseHeaders();
                return new Answer(rest.getStatusCode().value(), headers == null ? name -> null : headers::getFirst);
            }
            if (REACTIVE
                    && each instanceof WebClientResponseException web
                    && web.getStatusCode().isError()) {
                return new Answer(web.getStatusCode().value(), web.getHeaders()::getFirst);
            }
            if (FEIGN && each instanceof FeignException feign && HttpCall.isFailure(feign.status())) {
                Map<String, Collection<String>> headers = feign.responseHeaders();
                return new Answer(feign.status(), name -> first(headers, name));
            }
        }
        return null;
    }

    /** Looks a header up, ignoring case, in the form that Feign keeps them in. */
    public static @Nullable String first(Map<String, Collection<String>> headers, String name) {
        for (Map.Entry<String, Collection<String>> header : headers.entrySet()) {
            if (name.equalsIgnoreCase(header.getKey()) && !header.getValue().isEmpty()) {
                return header.getValue().iterator().next();
            }
        }
        return null;
    }

    private record Answer(int status, Function<String, @Nullable String> header) {
        Failure failure(Throwable error) {
            return Failure.ofStatus(Integer.toString(status), error);
        }
    }
}
