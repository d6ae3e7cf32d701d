package io.reprise.bench.storm;

import io.reprise.chain.Marks;
import java.util.Map;

/** What comes back from an attempt. */
enum Response {
    OK,
    UNAVAILABLE,
    /** A 503 that carries the spent mark. */
    SPENT,
    CONNECTION_REFUSED;

    private static final Map<String, String> SPENT_MARK = Map.of(Marks.SPENT, Marks.SET);

    Map<String, String> headers() {
        return this == SPENT ? SPENT_MARK : Map.of();
    }
}
