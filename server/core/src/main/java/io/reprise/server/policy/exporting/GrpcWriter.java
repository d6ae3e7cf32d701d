package io.reprise.server.policy.exporting;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.reprise.policy.Backoff;
import io.reprise.policy.Budget;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Match;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a gRPC service config. Only calls marked {@code safe} get retries: gRPC repeats whatever has a policy. */
final class GrpcWriter {
    private static final int MOST_RETRIES = 4;
    private static final int MOST_TOKENS = 1000;
    private static final String METHOD = "POST";
    private static final Pattern PATH = Pattern.compile("/([\\w.]+)/(?:(\\w+)|\\*\\*?)/?");
    private static final Pattern CODE = Pattern.compile("[A-Z_]+");

    private final Set<String> notes;
    private final ObjectNode config = JsonNodeFactory.instance.objectNode();
    private final ArrayNode entries = config.putArray("methodConfig");
    private final Map<Name, String> targets = new HashMap<>();
    private final List<Budget> budgets = new ArrayList<>();

    /** The parts of a name that are not null narrow it. */
    private record Name(@Nullable String service, @Nullable String method) {
        static final Name ALL = new Name(null, null);

        /** Null unless the match means exactly one method, or one whole service. */
        static @Nullable Name of(@Nullable Match match) {
            Matcher path = PATH.matcher(match == null ? "" : requireNonNullElse(match.path(), ""));
            return path.matches() ? new Name(path.group(1), path.group(2)) : null;
        }
    }

    GrpcWriter(Set<String> notes) {
        this.notes = notes;
    }

    String write(Map<String, Route> routes) {
        routes.forEach((target, route) -> write(target, route, routes.size() == 1));
        if (routes.size() > 1) {
            notes.add("A service config serves one channel, so with several targets only operations that match a gRPC"
                    + " method or service are exported. Name one target to get its route's own policy too.");
        }
        if (!budgets.isEmpty()) {
            // gRPC stops retrying at half of its tokens.
            config.putObject("retryThrottling")
                    .put(
                            "maxTokens",
                            Math.min(
                                    MOST_TOKENS,
                                    2
                                            * budgets.stream()
                                                    .mapToInt(Budget::tokens)
                                                    .min()
                                                    .orElseThrow()))
                    .put(
                            "tokenRatio",
                            budgets.stream()
                                    .mapToDouble(Budget::perSuccess)
                                    .min()
                                    .orElseThrow());
            notes.add("retryThrottling stands in for the budget, but spends a token on every failed attempt. Waits get"
                    + " gRPC's own jitter of 20%, and network errors count as UNAVAILABLE.");
        }
        return config.toPrettyString() + "\n";
    }

    private void write(String target, Route route, boolean alone) {
        List<Operation> operations = route.operations().stream()
                .filter(each -> mayBeGrpc(each.match()))
                .toList();
        List<Operation> unnamed = operations.stream()
                .filter(each -> Name.of(each.match()) == null)
                .toList();
        unnamed.forEach(
                each -> notes.add(target + ", operation " + each.name() + ": it matches no single gRPC method or"
                        + " service, so it has no entry, and entries that may cover it retry no more than it does."));
        for (Operation operation : operations) {
            Name name = Name.of(operation.match());
            if (name == null) {
                continue;
            }
            String earlier = targets.putIfAbsent(name, target);
            if (earlier == null) {
                write(target + ", operation " + operation.name(), name, operation.rule(), unnamed);
            } else if (!earlier.equals(target)) {
                throw new NotExportableException(
                        "The routes to " + earlier + " and " + target + " both have an operation on " + name.service()
                                + ". Name one target, since a service config serves one channel.");
            } else {
                throw new NotExportableException(
                        "Two operations of the route to " + target + " match the same methods of " + name.service()
                                + ". Remove one, such as " + operation.name() + ".");
            }
        }
        if (alone) {
            write(target, Name.ALL, route.rule(), unnamed);
        }
    }

    private void write(String label, Name name, Rule rule, List<Operation> unnamed) {
        Policy policy = rule.policy();
        ObjectNode entry = entries.addObject();
        ObjectNode written = entry.putArray("name").addObject();
        if (name.service() != null) {
            written.put("service", name.service());
        }
        if (name.method() != null) {
            written.put("method", name.method());
        }
        if (policy.totalTimeout() != null) {
            entry.put("timeout", Repeats.seconds(policy.totalTimeout()));
        }
        if (policy.attemptTimeout() != null) {
            notes.add(label + ": attemptTimeout cannot be expressed; set totalTimeout.");
        }
        Repeats repeats = unnamed.stream()
                .filter(each -> mayCover(name, each.match()))
                .map(each -> repeats(each.rule().policy()))
                .reduce(repeats(policy), Repeats::within);
        if (repeats.any()) {
            writeRetries(entry.putObject("retryPolicy"), repeats, policy.backoff());
            budgets.add(policy.budget());
            Repeats.noteLosses(label, rule, notes);
            if (repeats.retries() > MOST_RETRIES) {
                notes.add(label + ": lowered to " + MOST_RETRIES + " retries, the most that a channel makes.");
            }
        } else if (policy.retries() > 0) {
            notes.add(label + ": no retries, since " + whyNot(policy) + ".");
        }
    }

    private static String whyNot(Policy policy) {
        return switch (policy.idempotency()) {
            case AUTO -> "gRPC would repeat writes too; mark it idempotency: safe if every call may be repeated";
            case KEYED -> "only an agent adds the idempotency key";
            case SAFE ->
                repeats(policy).any()
                        ? "it may cover an operation that must not be retried"
                        : "it retries no gRPC code within its retryWindow";
        };
    }

    private static void writeRetries(ObjectNode written, Repeats repeats, Backoff backoff) {
        boolean scheduled = !backoff.schedule().isEmpty();
        written.put("maxAttempts", Math.min(repeats.retries(), MOST_RETRIES) + 1)
                .put("initialBackoff", Repeats.seconds(Repeats.firstWait(backoff)))
                .put("maxBackoff", Repeats.seconds(scheduled ? Collections.max(backoff.schedule()) : backoff.max()))
                .put("backoffMultiplier", scheduled ? Backoff.BUILT_IN.multiplier() : backoff.multiplier());
        ArrayNode codes = written.putArray("retryableStatusCodes");
        repeats.conditions().forEach(codes::add);
    }

    /** A gRPC call is a POST to a path of two segments. */
    private static boolean mayBeGrpc(@Nullable Match match) {
        if (match == null) {
            return true;
        }
        List<String> segments = Arrays.stream(
                        requireNonNullElse(match.path(), "**").split("/"))
                .filter(each -> !each.isEmpty())
                .toList();
        int open = Collections.frequency(segments, "**");
        int fixed = segments.size() - open;
        return METHOD.equals(requireNonNullElse(match.method(), METHOD)) && (fixed == 2 || (fixed < 2 && open > 0));
    }

    /** Whether an entry may take calls of an operation. Code may give any call the name of one with no match. */
    private static boolean mayCover(Name name, @Nullable Match match) {
        String path = match == null ? null : match.path();
        if (path == null || name.service() == null) {
            // An operation with only a method loses to any that has a path.
            return match == null || name.service() == null;
        }
        if (name.method() != null) {
            return new Match(null, path).test(METHOD, "/" + name.service() + "/" + name.method());
        }
        String first = path.replaceFirst("^/+", "").split("/", 2)[0];
        return new Match(null, first).test(METHOD, name.service());
    }

    private static Repeats repeats(Policy policy) {
        if (policy.idempotency() != Idempotency.SAFE) {
            return Repeats.NEVER;
        }
        return Repeats.of(
                policy,
                policy.retryOn().names().stream()
                        .filter(each -> CODE.matcher(each).matches() && Repeats.retried(policy, each))
                        .toList());
    }
}
