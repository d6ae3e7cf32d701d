package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.reprise.server.policy.Hints;
import io.reprise.server.policy.file.tree.UnreadableException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Reads Resilience4j's Spring properties. The retry, breaker and time limiter of one name make one rule. */
final class Resilience4jReader {
    private final Resilience4jModule retries = new Resilience4jModule(false);
    private final Resilience4jModule breakers = new Resilience4jModule(true);
    private final Resilience4jModule limiters = new Resilience4jModule(false);
    private final List<Resilience4jModule> modules = List.of(retries, breakers, limiters);
    private final SpringProperties properties;
    private final Targets targets;
    private final Source source;

    Resilience4jReader(SpringProperties properties, Targets targets, Source source) {
        this.properties = properties;
        this.targets = targets;
        this.source = source;
    }

    void read() {
        sortProperties();
        Set<String> names = new LinkedHashSet<>();
        modules.forEach(module -> names.addAll(module.instances()));
        names.forEach(name -> read(name, module -> module.instances().contains(name) || module.hasOnlyDefault()));

        boolean anyDefault = modules.stream().anyMatch(Resilience4jModule::hasDefault);
        if (!names.contains(Resilience4jModule.DEFAULT)
                && (retries.hasOnlyDefault() || (names.isEmpty() && anyDefault))) {
            read(Resilience4jModule.DEFAULT, Resilience4jModule::hasOnlyDefault);
        } else if (anyDefault) {
            source.note(
                    "configs.default also serves any name that only the code mentions; map NAME=TARGET to import one.");
        }
        if (anyDefault) {
            targets.unused()
                    .forEach(name -> read(name, Resilience4jModule::hasDefault)
                            .note("The file has no instance of this name, so it takes configs.default."));
        }
        if (source.rules().isEmpty()) {
            throw new UnreadableException(
                    null,
                    properties.passedOver().isEmpty()
                            ? "there is no instance or default config under resilience4j.retry, .circuitbreaker or .timelimiter"
                            : "only inactive profiles have Resilience4j instances; name one of them as the profile: "
                                    + Source.list(properties.passedOver()));
        }
        if (source.rules().stream().anyMatch(SourceRule::mayRetry)) {
            source.note(
                    "Resilience4j repeats whatever it wraps. Reprise repeats a POST, a PATCH or a write() only if it"
                            + " was never sent, unless its route is marked idempotency: safe or keyed.");
        }
    }

    private void sortProperties() {
        Map<String, Resilience4jModule> byName =
                Map.of("retry", retries, "circuitbreaker", breakers, "timelimiter", limiters);
        Set<String> others = new LinkedHashSet<>();
        for (SpringDocument.Property property : properties.ofResilience4j()) {
            List<String> segments = property.segments();
            Resilience4jModule module = segments.size() < 2 ? null : byName.get(Hints.bare(segments.get(1)));
            if (module == null || !module.add(segments, property.value())) {
                others.add(module == null ? segments.stream().limit(2).collect(joining(".")) : property.key());
            }
        }
        if (!others.isEmpty()) {
            source.note("Not carried over: " + Source.list(others) + ".");
        }
    }

    private SourceRule read(String name, Predicate<Resilience4jModule> applies) {
        SourceRule rule = source.add(name, name);
        rule.namedInCode = true;
        String target = targets.mapped(name);
        if (target == null
                && name.equals(Resilience4jModule.DEFAULT)
                && modules.stream().noneMatch(module -> module.instances().contains(name))) {
            rule.places.add(Place.DEFAULTS);
            rule.note("It becomes the service's defaults, which reach every call that the agent handles."
                    + " Map default=TARGET to keep it to one route.");
        } else {
            rule.places.add(Place.route(requireNonNullElse(target, name)));
        }
        if (applies.test(limiters)) {
            readLimiter(limiters.chain(name), rule);
        }
        if (applies.test(retries)) {
            Resilience4jRetry.read(retries.chain(name), rule);
        } else {
            rule.addsToRetries = true;
            rule.note("It has no retry instance, so it adds no retries"
                    + (retries.hasDefault() ? "; code that retries under this name would get configs.default." : "."));
        }
        if (applies.test(breakers)) {
            Resilience4jBreaker.read(breakers.chain(name), rule);
        }
        return rule;
    }

    private static void readLimiter(Resilience4jModule.Chain limiter, SourceRule rule) {
        rule.timeLimiter = requireNonNullElse(limiter.get("timeoutDuration").springDuration(), Duration.ofSeconds(1));
        rule.note("Its time limiter becomes attemptTimeout. That ends futures and the adapters' requests; other"
                + " blocking work is told its time left, but not interrupted.");
        limiter.finish(rule, "time limiter");
    }
}
