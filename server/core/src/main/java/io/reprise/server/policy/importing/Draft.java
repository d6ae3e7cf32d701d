package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.OperationEntry;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.resolve.Resolution;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.snapshot.Match;
import io.reprise.snapshot.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A service's entry with imported rules laid over it. Whatever they do not set stays as it is stored. */
final class Draft {
    private final Catalog catalog;
    private final String service;
    private final Declarations declarations;
    private final ServiceEntry stored;

    private final Map<Place, Settings> written = new LinkedHashMap<>();
    private final Map<Place, SourceRule> owners = new HashMap<>();

    /** Each operation, stored or new, under its target and match, and under its target and name. */
    private final Map<Place, Place> operations = new HashMap<>();

    Draft(Catalog catalog, String service, Declarations declarations) {
        this.catalog = catalog;
        this.service = service;
        this.declarations = declarations;
        this.stored = catalog.service(service);
        stored.allCalls()
                .forEach((target, route) -> route.allOperations()
                        .forEach((name, operation) -> register(new Place(target, name, operation.match()))));
    }

    void write(Source source) {
        List<SourceRule> rules = source.rules().stream()
                .sorted(Comparator.comparing(rule -> rule.addsToRetries || rule.widened))
                .toList();
        Map<SourceRule, List<Place>> places = new LinkedHashMap<>();
        rules.forEach(rule -> places.put(rule, claim(rule)));
        // Each level is written once the levels that it inherits from are.
        for (int depth = 0; depth <= 2; depth++) {
            Resolver resolver =
                    new Resolver(catalog.with(new EntryId(Kind.SERVICE, service), entry()), service, declarations);
            for (Map.Entry<SourceRule, List<Place>> each : places.entrySet()) {
                for (Place place : each.getValue()) {
                    if (depthOf(place) == depth) {
                        write(
                                each.getKey(),
                                place,
                                resolver.resolve(
                                        requireNonNullElse(place.target(), Resolver.ANYONE), place.operation()));
                    }
                }
            }
        }
        if (rules.stream().anyMatch(SourceRule::mayRetry)) {
            source.note("Reprise may also stop retries sooner than the source did: at the end of the retryWindow, when"
                    + " the budget is spent or the brake is on, and where another hop has already retried.");
        }
        if (written.keySet().stream().anyMatch(place -> place.match() != null)) {
            source.note(
                    "A request takes the operation with the most literal path, whatever their order, or else its route's policy.");
        }
    }

    private static int depthOf(Place place) {
        return place.target() == null ? 0 : place.operation() == null ? 1 : 2;
    }

    /** The places that a rule may write: the first rule to want one has it. */
    private List<Place> claim(SourceRule rule) {
        List<Place> claimed = new ArrayList<>();
        for (Place wanted : rule.places) {
            String problem = wanted.target() == null ? null : Names.problem(wanted.target());
            if (problem != null) {
                rule.note("Not carried over: a target's name " + problem + ". Map it to another.");
                continue;
            }
            Place place = wanted.operation() == null ? wanted : operation(wanted);
            SourceRule owner = owners.putIfAbsent(place, rule);
            if (owner == null || owner.equals(rule) || joins(rule, owner)) {
                claimed.add(place);
            } else if (rule.namedInCode) {
                Place named = operation(new Place(place.target(), rule.name, null));
                owners.put(named, rule);
                claimed.add(named);
                rule.note(owner.name + " has " + place + ", so this is " + named + ". Code must pick it by that name.");
            } else {
                rule.note("Not carried over to " + place + ", which " + owner.name
                        + " already sets. Map this rule's name to another target to keep both.");
            }
        }
        return claimed;
    }

    private static boolean joins(SourceRule rule, SourceRule owner) {
        return rule.addsToRetries
                && (rule.breaker == null || owner.breaker == null)
                && (rule.timeLimiter == null || owner.timeLimiter == null);
    }

    /** The operation that already matches these requests, or else a new one under a free and valid name. */
    private Place operation(Place wanted) {
        String target = wanted.target();
        Match match = wanted.match();
        Place known = operations.get(match != null ? new Place(target, null, match) : wanted);
        if (known != null) {
            return known;
        }
        String stem = requireNonNull(wanted.operation())
                .codePoints()
                .filter(each -> !Character.isISOControl(each))
                .limit(Names.LONGEST / 2 - 5)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString()
                .strip();
        String name = stem;
        for (int n = 2; operations.containsKey(new Place(target, name, null)); n++) {
            name = stem + " " + n;
        }
        Place place = new Place(target, name, match);
        register(place);
        return place;
    }

    private void register(Place operation) {
        operations.put(new Place(operation.target(), operation.operation(), null), operation);
        if (operation.match() != null) {
            operations.put(new Place(operation.target(), null, operation.match()), operation);
        }
    }

    private void write(SourceRule rule, Place place, Resolution inherited) {
        Settings fields = new Fitting(rule).settings(inherited, storedAt(place));
        Settings joined = written.get(place);
        Settings all = joined == null ? fields : Overlay.of(fields, joined);
        if (joined == null && place.operation() != null) {
            Settings route = written.get(Place.route(requireNonNull(place.target())));
            all = route == null ? all : Overlay.of(Overlay.of(Overlay.undoing(route), storedAt(place)), all);
        }
        written.put(place, all);
        List<String> replaced = Overlay.changed(storedAt(place), fields);
        if (joined == null && !replaced.isEmpty()) {
            rule.note("It replaces what is stored for " + place + ": " + Source.list(replaced) + ".");
        }
        if (place.target() != null) {
            rule.writtenTo.add(place.target());
        }
        int retries =
                requireNonNullElse(all.retries(), inherited.rule().policy().retries());
        rule.writtenRetries = Math.min(retries, requireNonNullElse(rule.writtenRetries, retries));
    }

    private Settings storedAt(Place place) {
        if (place.target() == null) {
            return requireNonNullElse(stored.defaults(), Settings.EMPTY);
        }
        RouteEntry route = stored.routeTo(place.target());
        return place.operation() == null
                ? route.settings()
                : requireNonNullElse(route.settingsOf(place.operation()), Settings.EMPTY);
    }

    ServiceEntry entry() {
        Map<String, Map<String, OperationEntry>> operationsByTarget = new HashMap<>();
        written.keySet().stream().filter(place -> place.target() != null).forEach(place -> {
            Map<String, OperationEntry> all = operationsByTarget.computeIfAbsent(
                    place.target(),
                    target -> new HashMap<>(stored.routeTo(target).allOperations()));
            if (place.operation() != null) {
                all.put(place.operation(), new OperationEntry(place.match(), merged(place)));
            }
        });
        Map<String, RouteEntry> calls = new HashMap<>(stored.allCalls());
        operationsByTarget.forEach((target, all) -> calls.put(
                target,
                new RouteEntry(
                        merged(Place.route(target)), all, stored.routeTo(target).transactions())));
        return new ServiceEntry(
                stored.layer(), stored.hosts(), stored.external(), stored.asTarget(), merged(Place.DEFAULTS), calls);
    }

    /** Only the routes and defaults that the rules touch. Applying a file leaves a service's other parts alone. */
    ServiceEntry touched() {
        Set<String> targets = written.keySet().stream()
                .map(place -> requireNonNullElse(place.target(), Resolver.ANYONE))
                .collect(Collectors.toSet());
        Map<String, RouteEntry> calls = new HashMap<>(entry().allCalls());
        calls.keySet().retainAll(targets);
        return new ServiceEntry(
                null, null, null, null, written.containsKey(Place.DEFAULTS) ? merged(Place.DEFAULTS) : null, calls);
    }

    private Settings merged(Place place) {
        return Overlay.of(storedAt(place), written.getOrDefault(place, Settings.EMPTY));
    }
}
