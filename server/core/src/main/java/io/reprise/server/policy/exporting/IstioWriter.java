package io.reprise.server.policy.exporting;

import static java.util.stream.Collectors.joining;

import io.reprise.policy.Conditions;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.policy.NetworkError;
import io.reprise.policy.Policy;
import io.reprise.server.policy.Catalog;
import io.reprise.snapshot.Match;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a VirtualService for each host that a service calls. Its routes apply to that service's pods alone. */
final class IstioWriter {
    private static final List<String> READS = List.of("GET", "HEAD", "OPTIONS");
    private static final List<String> IDEMPOTENT = List.of("GET", "HEAD", "OPTIONS", "PUT", "DELETE", "TRACE");
    private static final List<String> GRPC_CODES =
            List.of("CANCELLED", "DEADLINE_EXCEEDED", "INTERNAL", "RESOURCE_EXHAUSTED", "UNAVAILABLE");

    /** Istio refuses a status that has no standard name. */
    private static final Pattern NAMED_STATUS = Pattern.compile("40\\d|41[0-8]|42[1-689]|431|451|50[0-8]|51[01]");

    private static final Pattern HOST = Pattern.compile("(?!.*\\.\\.)[a-z0-9]([a-z0-9.-]*[a-z0-9])?");
    private static final Pattern LABEL = Pattern.compile("[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?");
    private static final int LONGEST_NAME = 253;

    private final Catalog catalog;
    private final String service;
    private final boolean hasAgent;
    private final Set<String> notes;

    IstioWriter(Catalog catalog, String service, boolean hasAgent, Set<String> notes) {
        this.catalog = catalog;
        this.service = service;
        this.hasAgent = hasAgent;
        this.notes = notes;
    }

    String write(Map<String, Route> routes) {
        if (!LABEL.matcher(service).matches()) {
            throw new NotExportableException(
                    "Istio picks out a caller by a label, and '" + service + "' cannot be the value"
                            + " of one: it may have up to 63 ASCII letters, digits, '-', '_' and '.'.");
        }
        notes.add(
                "The routes apply to pods labelled app: " + service + "; others keep the mesh's defaults. Sidecars use"
                        + " one VirtualService for a host, so where it already has one, put these routes first in that.");
        Map<String, Object> documents = new LinkedHashMap<>();
        routes.forEach((target, route) -> hostsOf(target).forEach(host -> {
            if (documents.put(host, document(host, target, route)) != null) {
                throw new NotExportableException("Several targets share the host " + host + ". Name one target.");
            }
        }));
        if (documents.isEmpty()) {
            throw new NotExportableException("No target of " + service + " has a host name. Give their entries hosts.");
        }
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setDereferenceAliases(true);
        options.setSplitLines(false);
        return new Yaml(options).dumpAll(documents.values().iterator());
    }

    private List<String> hostsOf(String target) {
        List<String> stored = catalog.service(target).allHosts();
        Set<String> hosts = new LinkedHashSet<>();
        for (String written : stored.isEmpty() ? List.of(target) : stored) {
            String host = written.replaceFirst(":\\d+$", "");
            if (!HOST.matcher(host).matches()) {
                notes.add(target + ": '" + written
                        + "' is left out, since it is not a host name. Give the service hosts.");
                continue;
            }
            hosts.add(host);
            if (!host.equals(written)) {
                notes.add(target + ": the routes apply to every port of " + host + ".");
            }
        }
        return List.copyOf(hosts);
    }

    private Map<String, Object> document(String host, String target, Route route) {
        List<Operation> namedInCode =
                route.operations().stream().filter(each -> each.match() == null).toList();
        List<Map<String, Object>> http = new ArrayList<>();
        for (Operation operation : route.operations()) {
            if (operation.match() != null) {
                http.addAll(routes(
                        target + ", operation " + operation.name(),
                        operation.match(),
                        operation.rule(),
                        route.layer(),
                        namedInCode));
            }
        }
        http.addAll(routes(target, new Match(null, null), route.rule(), route.layer(), namedInCode));
        http.add(new LinkedHashMap<>());
        http.forEach(each -> each.put("route", List.of(Map.of("destination", Map.of("host", host)))));

        String name = service.toLowerCase(Locale.ROOT).replaceAll("[_.]", "-") + "-to-" + host;
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("apiVersion", "networking.istio.io/v1");
        document.put("kind", "VirtualService");
        document.put("metadata", Map.of("name", name.substring(0, Math.min(name.length(), LONGEST_NAME))));
        document.put("spec", new TreeMap<>(Map.of("hosts", List.of(host), "http", http)));
        return document;
    }

    /** One route, or two where only some methods may be repeated. */
    private List<Map<String, Object>> routes(
            String label, Match match, Rule rule, Layer layer, List<Operation> namedInCode) {
        Policy policy = rule.policy();
        List<String> matched = match.method() == null ? List.of() : List.of(match.method());
        if (isEnforced(policy)) {
            notes.add("The mesh's retries are off on the routes that " + service + "'s agent enforces.");
            return List.of(route(match, matched, Repeats.NEVER, null));
        }
        Repeats repeats = repeats(policy);
        boolean safe = policy.idempotency() == Idempotency.SAFE;
        for (Operation operation : namedInCode) {
            Policy other = operation.rule().policy();
            repeats = repeats.within(isEnforced(other) ? Repeats.NEVER : repeats(other));
            safe &= other.idempotency() == Idempotency.SAFE;
            notes.add(label + ": the mesh cannot tell the calls of the operation " + operation.name()
                    + ", which has no match, so none is retried more than it is.");
        }
        if (!repeats.any()) {
            if (policy.retries() > 0 && namedInCode.isEmpty()) {
                notes.add(
                        label
                                + ": no retries, since Istio can name none of its conditions, or its waits outlast its retryWindow.");
            }
            return List.of(route(match, matched, Repeats.NEVER, policy));
        }
        Repeats.noteLosses(label, rule, notes);
        notes.add("The mesh has no budget, ignores Retry-After, and waits in its own way from backoff, which older"
                + " versions of Istio do not have. Its reset covers timeouts too, and it knows only five gRPC codes.");
        List<String> repeatable = layer == Layer.GATEWAY ? READS : IDEMPOTENT;
        if (safe || (!matched.isEmpty() && repeatable.containsAll(matched))) {
            return List.of(route(match, matched, repeats, policy));
        }
        notes.add(label + ": only " + String.join(", ", repeatable) + " are retried, so no gRPC call is"
                + (policy.idempotency() == Idempotency.KEYED ? "; only an agent adds the idempotency key." : "."));
        Map<String, Object> rest = route(match, matched, Repeats.NEVER, policy);
        return matched.isEmpty() ? List.of(route(match, repeatable, repeats, policy), rest) : List.of(rest);
    }

    private boolean isEnforced(Policy policy) {
        return hasAgent && policy.mode() == Mode.ENFORCE;
    }

    /** With no policy, an agent sets the timeouts. */
    private Map<String, Object> route(Match match, List<String> methods, Repeats repeats, @Nullable Policy policy) {
        Map<String, Object> when = new TreeMap<>(Map.of("sourceLabels", Map.of("app", service)));
        if (!methods.isEmpty()) {
            when.put("method", Map.of(methods.size() == 1 ? "exact" : "regex", String.join("|", methods)));
        }
        if (match.path() != null) {
            when.put("uri", Map.of("regex", regex(match.path())));
        }
        Map<String, Object> retries = new TreeMap<>(Map.of("attempts", repeats.retries()));
        Map<String, Object> route = new LinkedHashMap<>();
        route.put("match", List.of(when));
        route.put("retries", retries);
        if (policy == null) {
            return route;
        }
        Duration timeout = policy.totalTimeout();
        Duration perTry = policy.attemptTimeout();
        if (repeats.any()) {
            retries.put("retryOn", String.join(",", repeats.conditions()));
            retries.put("backoff", Repeats.seconds(Repeats.firstWait(policy.backoff())));
            if (perTry != null) {
                retries.put("perTryTimeout", Repeats.seconds(perTry));
            }
        } else if (perTry != null && (timeout == null || perTry.compareTo(timeout) < 0)) {
            // Istio refuses a perTryTimeout without attempts, and the one attempt is the whole call.
            timeout = perTry;
        }
        if (timeout != null) {
            route.put("timeout", Repeats.seconds(timeout));
        }
        return route;
    }

    /** Like a match, it ignores empty segments: a stray slash must not move a write to a route that retries. */
    private static String regex(String path) {
        return Arrays.stream(path.split("/"))
                        .filter(segment -> !segment.isEmpty())
                        .map(segment -> switch (segment) {
                            case "**" -> "(/+[^/]+)*";
                            case "*" -> "/+[^/]+";
                            default ->
                                "/+"
                                        + segment.replaceAll("[\\\\.+()\\[\\]^$|]", "\\\\$0")
                                                .replace("*", "[^/]*");
                        })
                        .collect(joining())
                + "/*";
    }

    private static Repeats repeats(Policy policy) {
        Conditions never = policy.neverRetryOn();
        List<String> conditions = new ArrayList<>();
        if (policy.retryOn().lists(NetworkError.CONNECT) && !never.lists(NetworkError.CONNECT)) {
            conditions.add("connect-failure");
        }
        if (policy.retryOn().lists(NetworkError.RESET)
                && Stream.of(NetworkError.RESET, NetworkError.CONNECT, NetworkError.TIMEOUT)
                        .noneMatch(never::lists)) {
            conditions.add("reset");
        }
        GRPC_CODES.stream()
                .filter(code -> Repeats.retried(policy, code))
                .forEach(code -> conditions.add(code.toLowerCase(Locale.ROOT).replace('_', '-')));
        IntStream.range(400, 600)
                .mapToObj(String::valueOf)
                .filter(status -> NAMED_STATUS.matcher(status).matches() && Repeats.retried(policy, status))
                .forEach(conditions::add);
        return Repeats.of(policy, conditions);
    }
}
