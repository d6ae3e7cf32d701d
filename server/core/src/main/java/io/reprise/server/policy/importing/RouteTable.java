package io.reprise.server.policy.importing;

import static java.util.stream.Collectors.joining;

import io.reprise.snapshot.Match;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes of one proxy host, of which the first that matches wins. It finds each a place in a policy. */
final class RouteTable {
    private static final Pattern PLAIN_PATH = Pattern.compile("/[^?#{}*\\s\\p{Cntrl}]{0,900}");
    private static final Pattern METHOD = Pattern.compile("[A-Z][A-Z-]{0,19}");

    /** The rule that takes each kind of request. */
    private final Map<Requests, String> taken = new HashMap<>();

    private final Source source;

    RouteTable(Source source) {
        this.source = source;
    }

    /**
     * Requests by method, or by any if it is null, and by their path or its start.
     *
     * @param wild whether a star in the path is a wildcard
     */
    record Requests(@Nullable String method, String path, boolean prefix, boolean wild) {
        static final Requests ALL = new Requests(null, "/", true, false);

        static Requests of(String path, boolean prefix) {
            return new Requests(null, prefix && path.isEmpty() ? "/" : path, prefix, false);
        }

        Requests by(String newMethod) {
            return new Requests(newMethod, path, prefix, wild);
        }

        /** One for each method in an expression such as {@code GET|HEAD}. With no expression, these as they are. */
        List<Requests> byAny(String methods) {
            if (methods.isEmpty()) {
                return List.of(this);
            }
            return Arrays.stream(methods.replaceAll("^\\^?\\(?|\\)?\\$?$", "").split("\\|", -1))
                    .map(this::by)
                    .toList();
        }

        private boolean isPlain() {
            return PLAIN_PATH.matcher(wild ? path.replace("*", "") : path).matches()
                    && (method == null || METHOD.matcher(method).matches());
        }

        private Match match() {
            if (prefix && path.equals("/")) {
                return new Match(method, null);
            }
            return new Match(
                    method, !prefix ? path : path + (path.endsWith("/") ? "**" : path.endsWith("*") ? "/**" : "*/**"));
        }
    }

    /** Notes that some of a rule's requests are picked in a way that a policy cannot follow. */
    static void noteCaseMatters(SourceRule rule) {
        rule.note("Its path is now matched in the case in which it is written.");
    }

    static void noteUnmatchable(SourceRule rule, String by) {
        rule.note("Not carried over for requests that it picks by " + by + ", since an operation matches only a method"
                + " and a path with wildcards. They take the policy of the target's other requests.");
    }

    /**
     * Places a rule on each target, unless an earlier rule takes these requests.
     *
     * @param rewrite what replaces the matched path before the target sees it, if anything
     */
    void place(SourceRule rule, Requests requests, @Nullable String rewrite, Collection<String> targets) {
        source.countCombinations(targets.size());
        Requests sent = rewrite == null ? requests : new Requests(requests.method(), rewrite, requests.prefix(), false);
        if (!requests.isPlain() || !sent.isPlain()) {
            noteUnmatchable(rule, "a pattern");
            return;
        }
        String earlier = takerOf(requests);
        if (earlier != null) {
            rule.note("Not carried over for " + requests.path() + ": " + earlier
                    + " comes first and takes those requests.");
            return;
        }
        if (!rule.widened) {
            taken.put(requests, rule.name);
        }
        if (!sent.equals(requests)) {
            rule.note("The proxy rewrites " + requests.path() + " to " + rewrite
                    + ", so it is matched as the target sees it.");
        }
        Match match = sent.match();
        if (sent.wild()) {
            rule.note("Its regular expression becomes the path " + match.path()
                    + ", in which * is any text within a segment.");
        }
        String name =
                Stream.of(match.method(), match.path()).filter(Objects::nonNull).collect(joining(" "));
        targets.forEach(
                target -> rule.places.add(name.isEmpty() ? Place.route(target) : new Place(target, name, match)));
    }

    private @Nullable String takerOf(Requests requests) {
        String path = requests.path();
        Stream<Requests> prefixes = IntStream.rangeClosed(1, path.length())
                .mapToObj(end -> new Requests(
                        requests.method(), path.substring(0, end), true, path.lastIndexOf('*', end - 1) >= 0));
        return Stream.concat(prefixes, Stream.of(requests))
                .flatMap(each -> Stream.of(each, new Requests(null, each.path(), each.prefix(), each.wild())))
                .map(taken::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
