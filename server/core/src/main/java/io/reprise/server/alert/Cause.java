package io.reprise.server.alert;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A status, a network error or an exception's class, and how many attempts failed with it. */
public record Cause(String name, long attempts) {
    private static final int SHOWN = 3;

    static List<Cause> top(Map<String, Long> attempts) {
        return attempts.entrySet().stream()
                .map(each -> new Cause(each.getKey(), each.getValue()))
                .sorted(Comparator.comparingLong(Cause::attempts).reversed().thenComparing(Cause::name))
                .limit(SHOWN)
                .toList();
    }
}
