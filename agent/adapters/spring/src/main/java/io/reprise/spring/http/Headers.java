package io.reprise.spring.http;

import io.reprise.call.Attempt;
import io.reprise.chain.Marks;
import io.reprise.http.HttpCall;
import java.util.ArrayList;
import java.util.function.Predicate;
import org.springframework.http.HttpHeaders;

/** Spring 7's {@code HttpHeaders} is no longer a map, so this uses only the methods that kept their signatures. */
public final class Headers {
    public static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    private Headers() {}

    public static void copy(HttpHeaders from, HttpHeaders to, Predicate<String> dropped) {
        from.forEach((name, values) -> {
            if (!dropped.test(name)) {
                to.put(name, new ArrayList<>(values));
            }
        });
    }

    public static HttpHeaders copyOf(HttpHeaders headers) {
        HttpHeaders copy = new HttpHeaders();
        copy(headers, copy, name -> false);
        return copy;
    }

    public static boolean hasMarks(HttpHeaders headers) {
        return headers.getFirst(Marks.RETRY) != null
                || headers.getFirst(Marks.TIMEOUT_MS) != null
                || headers.getFirst(Marks.SPENT) != null;
    }

    public static void removeMarks(HttpHeaders headers) {
        if (hasMarks(headers)) {
            HttpHeaders before = copyOf(headers);
            headers.clear();
            copy(before, headers, Marks::isMark);
        }
    }

    /** Replaces any marks that were copied from an inbound request with what this attempt adds. */
    public static void prepare(HttpHeaders headers, HttpCall http, Attempt attempt) {
        removeCopiedMarks(headers, http);
        http.writeHeaders(attempt, headers::set);
    }

    /** Like {@link #prepare}, for an adapter that adds the key later. */
    public static void mark(HttpHeaders headers, HttpCall http, Attempt attempt) {
        removeCopiedMarks(headers, http);
        attempt.writeMarks(headers::set);
    }

    private static void removeCopiedMarks(HttpHeaders headers, HttpCall http) {
        if (!http.lane().isObserving()) {
            removeMarks(headers);
        }
    }
}
