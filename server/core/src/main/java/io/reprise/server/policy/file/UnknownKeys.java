package io.reprise.server.policy.file;

import io.reprise.server.policy.Hints;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Timeout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says what to write in place of a key that does not exist. */
final class UnknownKeys {
    /** What other retry tools call our keys, without case or separators. */
    private static final Map<String, Set<String>> SYNONYMS = Map.ofEntries(
            synonyms("retries", "attempts maxattempts maxretryattempts maxretries numretries retry retrycount tries"),
            synonyms("attemptTimeout", "timeout pertrytimeout timeoutduration requesttimeout readtimeout"),
            synonyms("totalTimeout", "deadline calltimeout overalltimeout"),
            synonyms("retryWindow", "maxduration maxelapsedtime"),
            synonyms(
                    "retryOn",
                    "retryablestatuscodes retriablestatuscodes statuscodes retryexceptions retryfor retryif codes"),
            synonyms("neverRetryOn", "ignoreexceptions aborton noretryfor noretryon"),
            synonyms("idempotency", "idempotent"),
            synonyms("budget", "retrybudget retrythrottling"),
            synonyms("tokens", "maxtokens"),
            synonyms("perSuccess", "tokenratio"),
            synonyms("backoff", "retrybackoff"),
            synonyms(
                    "base",
                    "initial initialbackoff initialinterval initialdelay baseinterval basedelay delay min minbackoff"
                            + " wait waitduration interval"),
            synonyms("max", "maxbackoff maxinterval maxdelay maxwait exponentialmaxwaitduration cap"),
            synonyms("multiplier", "factor backoffmultiplier exponentialbackoffmultiplier"),
            synonyms("spread", "jitterfactor randomizationfactor randomizedwaitfactor"),
            synonyms("breaker", "circuitbreaker"),
            synonyms("failureRate", "failureratethreshold failureratio"),
            synonyms("minCalls", "minimumnumberofcalls requestvolumethreshold"),
            synonyms("openFor", "waitdurationinopenstate sleepwindow"),
            synonyms("probes", "permittednumberofcallsinhalfopenstate"),
            synonyms("calls", "routes targets dependencies upstreams"),
            synonyms("expires", "expiry until expiresat"));

    /** Keys at the top of other systems' files, and the format that imports each. */
    private static final Map<String, String> FOREIGN = Map.of(
            "resilience4j", "resilience4j",
            "spring", "resilience4j",
            "methodconfig", "grpc",
            "apiversion", "istio",
            "staticresources", "envoy");

    private UnknownKeys() {}

    private static Map.Entry<String, Set<String>> synonyms(String key, String words) {
        return Map.entry(key, Set.of(words.split(" ", -1)));
    }

    static String causeAtTop(String written, List<String> sections) {
        String format = FOREIGN.get(Hints.bare(written.split("\\.", 2)[0]));
        if (format != null) {
            return "is not a known key; this looks like another system's file, which 'reprise import " + format
                    + "' converts";
        }
        boolean ofService = Shape.of(ServiceEntry.class).keys().contains(written);
        return "is not a known key; "
                + (ofService
                        ? "put it under a service's name in services"
                        : Hints.choose(written, sections, "keys here"));
    }

    static String cause(String written, Shape holder) {
        return "is not a known key; " + fix(written, holder);
    }

    private static String fix(String written, Shape holder) {
        List<String> keys = holder.keys();
        if (written.contains(":")) {
            return "put a space after the colon";
        }
        if (written.contains("=")) {
            return "write 'key: value', with a colon";
        }
        Optional<String> meant = meant(written, keys);
        if (meant.isPresent()) {
            return "did you mean " + meant.get() + "?"
                    + (meant.get().equals("retries") && !Hints.bare(written).equals("retries")
                            ? " It counts the attempts after the first"
                            : "");
        }
        if (keys.contains("calls")
                && meant(written, Shape.of(Settings.class).keys()).isPresent()) {
            return "put it under defaults, or under a target in calls";
        }
        return Hints.nearest(written, keys)
                .map(key -> "did you mean " + key + "?")
                .or(() -> below(written, holder))
                .orElseGet(() -> Hints.choose(written, keys, "keys here"));
    }

    private static Optional<String> meant(String written, List<String> keys) {
        String bare = Hints.bare(written);
        return keys.stream()
                .filter(key -> Hints.bare(key).equals(bare))
                .findFirst()
                .or(() -> keys.stream()
                        .filter(key -> SYNONYMS.getOrDefault(key, Set.of()).contains(bare))
                        .findFirst());
    }

    /** For a key that belongs one level down, such as {@code jitter} or {@code backoff.jitter}. */
    private static Optional<String> below(String written, Shape holder) {
        String last = written.substring(written.lastIndexOf('.') + 1);
        return holder.parts().stream()
                .flatMap(part -> {
                    Shape inlined = part.inlined();
                    if (inlined != null) {
                        return below(written, inlined).stream();
                    }
                    return part.type() instanceof Class<?> type && type.isRecord() && type != Timeout.class
                            ? meant(last, Shape.of(type).keys())
                                    .map(key -> "write it as " + key + ", indented under " + part.key())
                                    .stream()
                            : Stream.<String>empty();
                })
                .findFirst();
    }
}
