package io.reprise.server.policy.file;

import io.reprise.server.policy.Hints;
import io.reprise.server.policy.model.Settings;
import java.util.List;
import java.util.Map;

/** Says what to write in place of a key that does not exist. */
final class UnknownKeys {
    /** What other retry tools call our keys, without case or separators. */
    private static final Map<String, List<String>> SYNONYMS = Map.of(
            "retries", List.of("attempts", "maxattempts", "maxretries", "numretries", "retry", "retrycount"),
            "attemptTimeout", List.of("timeout", "pertrytimeout"),
            "totalTimeout", List.of("deadline"),
            "backoff", List.of("delay", "wait", "waitduration", "interval"),
            "base", List.of("initial", "initialbackoff", "initialinterval", "delay", "min"),
            "max", List.of("maxbackoff", "maxinterval", "maxdelay", "cap"),
            "multiplier", List.of("factor"),
            "calls", List.of("routes", "targets"),
            "breaker", List.of("circuitbreaker"),
            "expires", List.of("expiry", "until", "expiresat"));

    private UnknownKeys() {}

    static String cause(String written, List<String> keys) {
        return "is not a known key; " + fix(written, keys);
    }

    private static String fix(String written, List<String> keys) {
        if (written.contains(":")) {
            return "put a space after the colon";
        }
        for (String key : keys) {
            if (SYNONYMS.getOrDefault(key, List.of()).contains(Hints.bare(written))) {
                return "did you mean " + key + "?"
                        + (key.equals("retries") ? " It counts the attempts after the first" : "");
            }
        }
        if (keys.contains("calls") && Shape.of(Settings.class).keys().contains(written)) {
            return "put it under defaults, or under a target in calls";
        }
        return Hints.choose(written, keys, "keys here");
    }
}
