package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.file.tree.UnreadableException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the HTTP routes of Istio VirtualServices: one rule for each host and route. */
final class IstioReader {
    private static final int MESH_RETRIES = 2;
    private static final List<String> MESH_CONDITIONS =
            List.of("connect-failure", "refused-stream", "unavailable", "cancelled");

    private final String caller;
    private final Targets targets;
    private final Source source;

    IstioReader(String caller, Targets targets, Source source) {
        this.caller = caller;
        this.targets = targets;
        this.source = source;
    }

    void read(List<Value> objects) {
        Set<String> others = new LinkedHashSet<>();
        boolean found = false;
        for (Value object : objects) {
            String kind = Manifests.kind(object);
            if (kind.equalsIgnoreCase("VirtualService")) {
                readService(object);
                found = true;
            } else if (object.has("spec")
                    && object.get("spec").has("hosts")
                    && object.get("spec").has("http")) {
                throw object.refuse("has hosts and http routes, but its kind is not VirtualService; correct the kind");
            } else if (object.isPresent()) {
                others.add(kind.isEmpty() ? "a document with no kind (line " + object.line() + ")" : kind);
            }
        }
        if (!found) {
            throw new UnreadableException(
                    null,
                    "there is no document of kind VirtualService"
                            + (others.isEmpty() ? "" : ", only " + Source.list(others)));
        }
        if (!others.isEmpty()) {
            source.note("Not read: " + Source.list(others) + "."
                    + (others.contains("DestinationRule")
                            ? " A DestinationRule's outlier detection and maxRetries stay with the mesh."
                            : ""));
        }
        if (source.rules().stream().anyMatch(SourceRule::mayRetry)) {
            source.note(ProxyRetries.UNSAFE_METHODS);
            source.note("Once an agent enforces these routes, turn the mesh's retries off, or the two multiply."
                    + " The istio export does that.");
        }
    }

    private void readService(Value service) {
        Value spec = service.get("spec");
        String name = service.get("metadata").get("name").text("(unnamed)");
        List<String> hosts = spec.get("hosts").words();
        List<String> gateways = spec.get("gateways").words();
        List<Value> routes = spec.get("http").items();
        spec.pass("exportTo");
        if (!spec.unread().isEmpty() || routes.isEmpty()) {
            source.note("The VirtualService " + name
                    + (routes.isEmpty() ? " has no http routes" : " has more than http routes")
                    + (spec.unread().isEmpty() ? "." : "; not read: " + Source.list(spec.unread()) + "."));
        }
        // A delegate has no hosts.
        for (String host : hosts.isEmpty() ? List.of(name) : hosts) {
            boolean calledByHost =
                    !hosts.isEmpty() && !host.contains("*") && (gateways.isEmpty() || gateways.contains("mesh"));
            RouteTable table = new RouteTable(source);
            for (int i = 0; i < routes.size(); i++) {
                Value route = routes.get(i);
                String ruleName = host + "#" + route.get("name").text(String.valueOf(i));
                List<String> destinations = route.get("route").items().stream()
                        .map(each -> each.get("destination").get("host").text(host))
                        .distinct()
                        .toList();
                source.countCombinations(route.get("route").items().size()
                        + route.get("match").items().size()
                        + 1);
                if (route.has("redirect") || route.has("directResponse") || route.has("delegate")) {
                    source.note(ruleName + " is no rule: it redirects, answers by itself or delegates.");
                    continue;
                }
                // A sidecar's caller addresses the host; a gateway, in Reprise, addresses each destination.
                List<String> called = calledByHost || destinations.isEmpty() ? List.of(host) : destinations;
                SourceRule rule = source.add(ruleName, called.get(0));
                List<String> to = called.stream()
                        .map(each -> targets.ofHost(each, ruleName, host))
                        .toList();
                readRetries(route, rule);
                String rewrite =
                        calledByHost ? null : route.get("rewrite").get("uri").text();
                place(route, rule, requests -> table.place(rule, requests, rewrite, to));
                route.pass("rewrite", "headers", "corsPolicy");
                rule.noteUnread(route);
            }
        }
    }

    private static void readRetries(Value route, SourceRule rule) {
        rule.totalTimeout = route.get("timeout").limit();
        Value retries = route.get("retries");
        if (!retries.isPresent()) {
            rule.note(
                    "It has no retries block, so it was given the mesh's default of " + MESH_RETRIES
                            + " retries. The mesh's defaultHttpRetryPolicy may differ, and meshes before mid-2024 also retry 503.");
            ProxyRetries.read(rule, MESH_RETRIES, MESH_CONDITIONS, List.of());
            rule.waits = ProxyRetries.waits(null, null);
            return;
        }
        int attempts = requireNonNullElse(retries.get("attempts").count(0), 0);
        if (attempts > 0) {
            List<String> written = retries.get("retryOn").words();
            List<String> statuses =
                    written.stream().filter(each -> each.matches("\\d+")).toList();
            List<String> conditions = new ArrayList<>(written.isEmpty() ? MESH_CONDITIONS : written);
            conditions.removeAll(Set.copyOf(statuses));
            conditions.add(ProxyRetries.LISTED_STATUSES);
            if (statuses.isEmpty() && (written.isEmpty() || written.contains(ProxyRetries.LISTED_STATUSES))) {
                rule.note("Meshes before mid-2024 also retry 503 here; add it to retryOn if yours does.");
            }
            ProxyRetries.read(rule, attempts, conditions, statuses);
            rule.waits = ProxyRetries.waits(retries.get("backoff").limit(), null);
            ProxyRetries.limitAttempts(rule, retries.get("perTryTimeout").limit());
        } else if (!retries.has("attempts") || !retries.unread().isEmpty()) {
            rule.note("A retries block with no attempts turns retries off, and Istio refuses other keys in it.");
        }
        rule.noteUnread(retries);
    }

    private void place(Value route, SourceRule rule, Consumer<RouteTable.Requests> placing) {
        List<Value> matches = route.get("match").items();
        if (matches.isEmpty()) {
            placing.accept(RouteTable.Requests.ALL);
        }
        for (Value match : matches) {
            RouteTable.Requests requests = byPath(match.get("uri"));
            Value method = match.get("method");
            String methods = method.get("exact").text(method.get("regex").text(""));
            Value labels = match.get("sourceLabels");
            String app = labels.get("app").text(caller);
            List<String> narrowing = Stream.concat(
                            Stream.of("port", "gateways", "sourceNamespace", "scheme")
                                    .filter(match::has),
                            labels.unread().stream().map(label -> "the source label " + label))
                    .toList();
            if (match.get("ignoreUriCase").isTrue()) {
                RouteTable.noteCaseMatters(rule);
            }
            match.pass("name", "statPrefix");
            if (!app.equals(caller)) {
                rule.note("Not carried over for calls from pods labelled app: " + app + ", which is not this service.");
            } else if (requests == null || (method.isPresent() && methods.isEmpty())) {
                RouteTable.noteUnmatchable(rule, "a pattern");
            } else if (!match.unread().isEmpty()) {
                RouteTable.noteUnmatchable(rule, Source.list(match.unread()));
            } else {
                if (!narrowing.isEmpty()) {
                    rule.widened = true;
                    rule.note("A policy cannot match on " + Source.list(narrowing)
                            + ", so it applies without that, unless another rule has its place.");
                }
                requests.byAny(methods).forEach(placing);
            }
        }
    }

    private static RouteTable.@Nullable Requests byPath(Value uri) {
        if (uri.has("regex")) {
            return PathRegex.read(uri.get("regex").text(""));
        }
        if (uri.has("exact")) {
            return RouteTable.Requests.of(uri.get("exact").text(""), false);
        }
        String prefix = uri.get("prefix").text("");
        return uri.unread().isEmpty() ? RouteTable.Requests.of(prefix, true) : null;
    }
}
