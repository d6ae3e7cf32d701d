package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.reprise.server.policy.Hints;
import io.reprise.server.policy.file.tree.Node;
import io.reprise.server.policy.file.tree.UnreadableException;
import io.reprise.server.policy.model.Words;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Envoy's HTTP routes, wherever they are: in a bootstrap file, a listener, a route table or a config dump. */
final class EnvoyReader {
    private static final int RETRIES = 1;
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    /** How Istio names a cluster: direction, port, subset and host. */
    private static final Pattern MESH_CLUSTER = Pattern.compile("outbound\\|\\d*\\|[^|]*\\|(.+)");

    private final Targets targets;
    private final Source source;
    private final Set<String> strayPolicies = new LinkedHashSet<>();
    private boolean recognised;

    EnvoyReader(Targets targets, Source source) {
        this.targets = targets;
        this.source = source;
    }

    void read(List<Value> documents) {
        // A file may hold routes alone, as they are pasted from a larger one.
        List<Node> bare =
                documents.stream().filter(EnvoyReader::isRoute).map(Value::node).toList();
        if (!bare.isEmpty()) {
            int line = bare.get(0).line();
            search(new Value(
                    "",
                    new Node.Mapping(line, Map.of("routes", new Node.Member(line, new Node.Sequence(line, bare))))));
        }
        documents.stream().filter(each -> !isRoute(each)).forEach(this::search);
        if (!recognised) {
            throw new UnreadableException(
                    null, "there are no virtual_hosts or listeners, so this is not an Envoy configuration");
        }
        if (!strayPolicies.isEmpty()) {
            source.note(
                    "Not carried over: the retry policy on line " + Source.list(strayPolicies)
                            + ", which is on no whole route or virtual host, as when it is for Envoy's own calls to a side service.");
        }
        if (source.rules().isEmpty()) {
            source.note(
                    "The file has no route to a cluster. If routes come from a control plane, import a config dump.");
        } else if (source.rules().stream().anyMatch(SourceRule::mayRetry)) {
            source.note(ProxyRetries.UNSAFE_METHODS);
            source.note(
                    "Envoy also limits how many retries a cluster has at once. The route's budget and the brake take"
                            + " that over. Once an agent enforces these routes, remove Envoy's retries, or the two multiply.");
        }
    }

    private void search(Value value) {
        if (value.isList()) {
            value.items().forEach(this::search);
        } else if (value.has("routes") && value.get("routes").items().stream().anyMatch(EnvoyReader::isRoute)) {
            recognised = true;
            readHost(value);
        } else if (value.isMapping()) {
            value.members().forEach((key, member) -> {
                switch (Hints.bare(key)) {
                    case "retrypolicy" -> strayPolicies.add(String.valueOf(member.line()));
                    case "virtualhosts",
                            "staticresources",
                            "dynamicresources",
                            "filterchains",
                            "defaultfilterchain",
                            "configpatches" -> recognised = true;
                    default -> {}
                }
                search(member);
            });
        }
    }

    private static boolean isRoute(Value value) {
        return (value.has("match") && value.get("match").isMapping())
                || (value.has("route") && value.get("route").isMapping());
    }

    private void readHost(Value host) {
        List<Value> domains = host.get("domains").items();
        String hostName =
                host.get("name").text(domains.isEmpty() ? "*" : domains.get(0).text("*"));
        Value hostPolicy = host.get("retryPolicy");
        boolean hostHedges = host.has("hedgePolicy");
        RouteTable table = new RouteTable(source);
        List<Value> routes = host.get("routes").items();
        for (int i = 0; i < routes.size(); i++) {
            Value route = routes.get(i);
            String name = hostName + "#" + route.get("name").text(String.valueOf(i));
            Value action = route.get("route");
            if (!action.isPresent()) {
                source.note(name + " is no rule: it redirects or answers by itself.");
                continue;
            }
            List<String> clusters = Stream.concat(
                            Stream.of(action.get("cluster")),
                            action.get("weightedClusters").get("clusters").items().stream()
                                    .map(each -> each.get("name")))
                    .map(Value::text)
                    .filter(Objects::nonNull)
                    .toList();
            SourceRule rule = source.add(name, clusters.isEmpty() ? name : hostOf(clusters.get(0)));
            if (hostHedges || action.has("hedgePolicy")) {
                rule.note(
                        "Its hedge_policy is not carried over: an attempt that times out is given up before the next starts.");
            }
            readRetries(hostPolicy, route, rule);
            List<String> to = clusters.isEmpty()
                    ? Stream.ofNullable(targets.mapped(name, hostName)).toList()
                    : clusters.stream()
                            .map(each -> targets.ofHost(hostOf(each), name, each, hostName))
                            .toList();
            if (to.isEmpty()) {
                rule.note("Not carried over: it picks its cluster for each request. Map the rule's name to a target.");
            } else if (action.has("regexRewrite") || action.has("pathRewritePolicy")) {
                rule.note("The proxy rewrites its paths by a pattern; it is matched as they are before that.");
            }
            String rewrite = action.get("prefixRewrite").text();
            place(route.get("match"), rule, requests -> table.place(rule, requests, rewrite, to));
        }
    }

    private static String hostOf(String cluster) {
        Matcher mesh = MESH_CLUSTER.matcher(cluster);
        return mesh.matches() ? mesh.group(1) : cluster;
    }

    private static void readRetries(Value hostPolicy, Value route, SourceRule rule) {
        Value action = route.get("route");
        rule.totalTimeout = action.has("timeout") ? action.get("timeout").limit() : TIMEOUT;
        if (!action.has("timeout")) {
            rule.note("Its totalTimeout is Envoy's default of " + Words.show(TIMEOUT) + ".");
        }
        List<String> limits = Stream.of(
                        "idle_timeout", "max_stream_duration", "max_grpc_timeout", "retry_policy_typed_config")
                .filter(action::has)
                .toList();
        if (!limits.isEmpty()) {
            rule.note("Not carried over: " + Source.list(limits) + ".");
        }
        if (route.has("retryPolicy")) {
            rule.note("The retry policy on line " + route.get("retryPolicy").line()
                    + " was not read: Envoy takes one only inside route, not beside it.");
        }
        // A route's policy replaces the host's whole.
        Value policy = action.has("retryPolicy") ? action.get("retryPolicy") : hostPolicy;
        if (!policy.isPresent()) {
            return;
        }
        ProxyRetries.read(
                rule,
                requireNonNullElse(policy.get("numRetries").count(0), RETRIES),
                policy.get("retryOn").words(),
                policy.get("retriableStatusCodes").words().stream()
                        .map(status -> status.replaceFirst("\\.0+$", ""))
                        .toList());
        Value backOff = policy.get("retryBackOff");
        if (rule.mayRetry()) {
            rule.waits = ProxyRetries.waits(
                    backOff.get("baseInterval").limit(),
                    backOff.get("maxInterval").limit());
            rule.noteUnread(backOff);
            rule.note(
                    policy.has("rateLimitedRetryBackOff")
                            ? "Its rate_limited_retry_back_off is not carried over. Reprise honours Retry-After, and no other header, within the retryWindow."
                            : "Retry-After is now honoured.");
        }
        ProxyRetries.limitAttempts(rule, policy.get("perTryTimeout").limit());
        rule.noteUnread(policy);
    }

    private static void place(Value match, SourceRule rule, Consumer<RouteTable.Requests> placing) {
        if (!match.isPresent()) {
            rule.note("Not carried over: it has no match.");
            return;
        }
        List<RouteTable.Requests> byPath = byPath(match);
        String methods = "";
        boolean otherHeaders = false;
        for (Value header : match.get("headers").items()) {
            String written = methodsOf(header);
            otherHeaders |= written.isEmpty() || !methods.isEmpty();
            methods = written;
        }
        if (match.has("caseSensitive") && !match.get("caseSensitive").isTrue()) {
            RouteTable.noteCaseMatters(rule);
        }
        if (match.has("grpc")) {
            rule.note("It now applies to any request on its path, not only to gRPC.");
        }
        if (otherHeaders || !match.unread().isEmpty()) {
            RouteTable.noteUnmatchable(rule, otherHeaders ? "headers" : Source.list(match.unread()));
        } else if (byPath.isEmpty()) {
            RouteTable.noteUnmatchable(rule, "a pattern");
        } else {
            for (RouteTable.Requests requests : byPath) {
                requests.byAny(methods).forEach(placing);
            }
        }
    }

    /** Empty unless the header is the method. */
    private static String methodsOf(Value header) {
        if (!header.get("name").text("").equals(":method")
                || header.get("invertMatch").isTrue()) {
            return "";
        }
        Value text = header.get("stringMatch");
        return Stream.of(
                        header.get("exactMatch"),
                        header.get("safeRegexMatch").get("regex"),
                        text.get("exact"),
                        text.get("safeRegex").get("regex"))
                .map(each -> each.text(""))
                .collect(joining());
    }

    private static List<RouteTable.Requests> byPath(Value match) {
        if (match.has("prefix")) {
            return List.of(RouteTable.Requests.of(match.get("prefix").text(""), true));
        }
        if (match.has("path")) {
            return List.of(RouteTable.Requests.of(match.get("path").text(""), false));
        }
        if (match.has("pathSeparatedPrefix")) {
            return List.of(
                    RouteTable.Requests.of(match.get("pathSeparatedPrefix").text("") + "/", true));
        }
        String regex =
                match.get("regex").text(match.get("safeRegex").get("regex").text("?"));
        return Stream.ofNullable(PathRegex.read(regex)).toList();
    }
}
