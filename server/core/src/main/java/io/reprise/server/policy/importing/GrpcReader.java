package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Conditions;
import io.reprise.policy.Jitter;
import io.reprise.server.policy.Hints;
import io.reprise.server.policy.file.tree.UnreadableException;
import io.reprise.server.policy.model.Words;
import io.reprise.snapshot.Match;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a gRPC service config. Each entry is read as a channel would read it alone. */
final class GrpcReader {
    /** Stands for the channel's server, which a service config never names. */
    private static final String CHANNEL = "grpc-server";

    private static final String ANY = "*";
    private static final int MOST_ATTEMPTS = 5;
    private static final double SPREAD = 0.2;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_.-]{1,200}");

    /** By number. */
    private static final List<String> CODES =
            List.of(("OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND"
                            + " ALREADY_EXISTS PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE"
                            + " UNIMPLEMENTED INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED")
                    .split(" "));

    private final Targets targets;
    private final Source source;
    private final Map<Name, SourceRule> rules = new LinkedHashMap<>();

    private record Name(String service, String method) {
        @Override
        public String toString() {
            return service + "/" + method;
        }
    }

    GrpcReader(Targets targets, Source source) {
        this.targets = targets;
        this.source = source;
    }

    void read(List<Value> documents) {
        // A DNS record wraps the config in a choice of clients.
        List<Value> configs = documents.stream()
                .map(each -> each.has("serviceConfig") ? each.get("serviceConfig") : each)
                .filter(each -> each.isMapping()
                        && each.members().keySet().stream()
                                .anyMatch(key -> Hints.bare(key).equals("methodconfig")))
                .toList();
        if (configs.isEmpty()) {
            throw new UnreadableException(
                    null, "there is no methodConfig, so this is not a gRPC service config with retry settings");
        }
        if (configs.size() > 1) {
            throw configs.get(1).refuse("a second service config starts here; import one at a time");
        }
        Value config = configs.get(0);
        config.get("methodConfig").items().forEach(this::readEntry);
        place();
        Value throttling = config.get("retryThrottling");
        if (throttling.isPresent()) {
            String note = "retryThrottling (maxTokens "
                    + throttling.get("maxTokens").text("unset") + ", tokenRatio "
                    + throttling.get("tokenRatio").text("unset") + ") is not carried over. The route's budget takes its"
                    + " place, and spends a token on each retry, not on each failure.";
            rules.values().stream().filter(SourceRule::mayRetry).forEach(rule -> rule.note(note));
        }
        if (!config.unread().isEmpty()) {
            source.note("Not carried over, so keep them in the service config: " + Source.list(config.unread()) + ".");
        }
        if (rules.values().stream().anyMatch(SourceRule::mayRetry)) {
            source.note(
                    "gRPC repeats any method that has a policy. Reprise repeats a unary call that was sent only if its"
                            + " proto has an idempotency_level, or its route or operation is marked idempotency: safe or keyed."
                            + " It never repeats a stream.");
        }
    }

    private void readEntry(Value entry) {
        List<Value> names = entry.get("name").items();
        if (names.isEmpty()) {
            source.note("The entry on line " + entry.line() + " names no method, so gRPC passes over it.");
        }
        for (Value written : names) {
            Name name = new Name(part(written.get("service")), part(written.get("method")));
            if (name.service().equals(ANY) && !name.method().equals(ANY)) {
                throw written.refuse("has a method but no service");
            }
            SourceRule earlier = rules.get(name);
            if (earlier != null) {
                refusedByChannel(earlier, "it is named again on line " + written.line(), "The first entry was read.");
                continue;
            }
            SourceRule rule = source.add(name.toString(), name.service());
            rules.put(name, rule);
            readPolicy(entry, rule);
        }
    }

    private static String part(Value part) {
        String text = part.text();
        if (text != null && !NAME.matcher(text).matches()) {
            throw part.misread(text, "must be a name such as shop.Inventory or GetStock; leave it out to mean all");
        }
        return requireNonNullElse(text, ANY);
    }

    private void readPolicy(Value entry, SourceRule rule) {
        rule.totalTimeout = entry.get("timeout").limit();
        Value retry = entry.get("retryPolicy");
        Value hedging = entry.get("hedgingPolicy");
        if (retry.isPresent()) {
            readRetries(retry, rule);
            if (hedging.isPresent()) {
                refusedByChannel(rule, "it has both a retryPolicy and a hedgingPolicy", "The retryPolicy was read.");
            }
        } else if (hedging.isPresent()) {
            readHedging(hedging, rule);
        }
        if (entry.get("waitForReady").isTrue()) {
            rule.note("Not carried over, so keep it in the service config: waitForReady.");
        }
        rule.noteUnread(entry);
    }

    private void readRetries(Value policy, SourceRule rule) {
        rule.retries = retries(policy, rule);
        List<String> codes = codes(policy.get("retryableStatusCodes"), rule);
        Duration base = policy.get("initialBackoff").limit();
        Duration max = policy.get("maxBackoff").limit();
        Double multiplier = policy.get("backoffMultiplier").number();
        rule.noteUnread(policy);
        if (codes.isEmpty()) {
            rule.retries = 0;
            refusedByChannel(rule, "it lists no status code", "Generated clients never retry it.");
            return;
        }
        rule.retryOn = Conditions.parse("retryOn", codes);
        if (rule.retries == null) {
            refusedByChannel(rule, "it has no maxAttempts", "Generated clients retry until the timeout.");
        }
        if (base == null || max == null || multiplier == null || multiplier <= 0) {
            refusedByChannel(
                    rule,
                    "initialBackoff, maxBackoff and backoffMultiplier must all be above 0",
                    "Its waits are not carried over.");
        } else {
            rule.waits = new SourceRule.Waits(base, multiplier, max, Jitter.PROPORTIONAL, SPREAD);
        }
    }

    private void readHedging(Value policy, SourceRule rule) {
        rule.retries = retries(policy, rule);
        if (rule.retries == null) {
            throw policy.refuse("needs maxAttempts");
        }
        Duration delay = requireNonNullElse(policy.get("hedgingDelay").duration(), Duration.ZERO);
        List<String> codes = codes(policy.get("nonFatalStatusCodes"), rule);
        rule.waits = new SourceRule.Waits(delay, null, null, Jitter.NONE, 0);
        rule.retryOn = Conditions.parse("retryOn", codes);
        rule.note("This is hedging: up to " + rule.retries + " more overlapping sends, " + Words.show(delay)
                + " apart. Reprise does not hedge, so a slow call gets no second copy"
                + (codes.isEmpty() ? " and nothing is retried." : "; its nonFatalStatusCodes are retried in turn."));
        rule.noteUnread(policy);
    }

    private @Nullable Integer retries(Value policy, SourceRule rule) {
        Integer attempts = policy.get("maxAttempts").count(0);
        if (attempts == null) {
            return null;
        }
        if (attempts < 2) {
            refusedByChannel(rule, "maxAttempts is below 2", "It was read as no retries.");
        } else if (attempts > MOST_ATTEMPTS) {
            rule.note("gRPC reads maxAttempts " + attempts + " as " + MOST_ATTEMPTS
                    + ", unless the channel raises its limit.");
        }
        return Math.max(1, Math.min(attempts, MOST_ATTEMPTS)) - 1;
    }

    private static List<String> codes(Value list, SourceRule rule) {
        Set<String> codes = new LinkedHashSet<>();
        for (String word : list.words()) {
            int number =
                    word.matches("\\d{1,2}") ? Integer.parseInt(word) : CODES.indexOf(word.toUpperCase(Locale.ROOT));
            if (number < 0 || number >= CODES.size()) {
                throw list.misread(word, "is not a gRPC status code; " + Hints.choose(word, CODES, "codes"));
            }
            if (number == 0) {
                rule.note("Not carried over: the code OK, which is no failure.");
            } else {
                codes.add(CODES.get(number));
            }
        }
        return List.copyOf(codes);
    }

    private void refusedByChannel(SourceRule rule, String cause, String reading) {
        rule.note("A gRPC channel refuses the whole file, since " + cause + ". " + reading);
        source.note(
                "A grpc-java channel would refuse this file, so it may not be in force as it stands. Each rule was read alone.");
    }

    private void place() {
        boolean hasDefault = rules.containsKey(new Name(ANY, ANY));
        Map<Name, String> targetOf = new HashMap<>();
        Map<String, Set<String>> servicesAt = new HashMap<>();
        for (Name name : rules.keySet()) {
            String target = requireNonNullElse(
                    targets.mapped(name.toString(), name.service()), hasDefault ? CHANNEL : name.service());
            targetOf.put(name, target);
            servicesAt.computeIfAbsent(target, first -> new HashSet<>()).add(name.service());
        }
        rules.forEach((name, rule) -> {
            String target = requireNonNull(targetOf.get(name));
            boolean wholeRoute = name.method().equals(ANY)
                    && (name.service().equals(ANY)
                            || requireNonNull(servicesAt.get(target)).size() == 1);
            rule.places.add(
                    wholeRoute
                            ? Place.route(target)
                            : new Place(target, name.toString(), new Match("POST", "/" + name)));
        });
        if (servicesAt.containsKey(CHANNEL)) {
            source.note("A service config does not name its server, so the target is called " + CHANNEL
                    + ". Map *=TARGET to name it.");
        }
        if (!hasDefault) {
            source.note("gRPC does not retry methods that the file does not name. They now take their route's policy.");
        }
    }
}
