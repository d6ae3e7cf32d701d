package io.reprise.server.policy.change;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.AsTarget;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.resolve.Ceiling;
import io.reprise.server.policy.resolve.Level;
import io.reprise.server.policy.resolve.Resolution;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.snapshot.Match;
import io.reprise.snapshot.Operation;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks the services that one proposal changes. */
final class ServiceRules {
    private static final Pattern HOST =
            Pattern.compile("(?:[a-z0-9_][a-z0-9_.-]{0,252}|\\[[0-9a-f:.]{2,45}])(?::[1-9]\\d{0,4})?");
    private static final Pattern METHOD = Pattern.compile("[A-Z][A-Z-]{0,19}");
    private static final Pattern PATH = Pattern.compile("/[^?#{}\\s\\p{Cntrl}]{0,999}");

    private final Catalog before;
    private final Catalog after;
    private final Declarations declarations;
    private final Instant now;
    private final Findings findings;
    private final SettingsRules settings;
    private final Map<String, String> newHosts = new HashMap<>();

    ServiceRules(Proposal proposal, Declarations declarations, Instant now, Findings findings, SettingsRules settings) {
        this.before = proposal.before();
        this.after = proposal.after();
        this.declarations = declarations;
        this.now = now;
        this.findings = findings;
        this.settings = settings;
    }

    void check(EntryId id, ServiceEntry service) {
        checkHosts(id, service);
        findings.requireRetries(
                id.path() + ".asTarget.maxRetries",
                requireNonNullElse(service.asTarget(), AsTarget.EMPTY).maxRetries());

        ServiceEntry old = before.service(id.name());
        Resolver resolver = new Resolver(after, id.name(), declarations);
        for (Section section : Section.all(service)) {
            String path = id.path() + "." + section.path();
            settings.check(path, section.level(), section.settings());
            if (section.level() == Level.ROUTE || section.level() == Level.OPERATION) {
                findings.requireName(path, requireNonNullElse(section.operation(), section.target()));
                Integer retries = section.settings().retries();
                if (retries != null
                        && retries <= Policy.MOST_RETRIES
                        && !retries.equals(section.settingsIn(old).retries())) {
                    checkCeiling(path + ".retries", retries, resolver.resolve(section.target(), section.operation()));
                }
            }
        }
        service.allCalls()
                .forEach((target, route) -> checkMatches(id.path() + ".calls." + target + ".operations.", route));
        service.allCalls()
                .forEach((target, route) ->
                        checkTransactions(id.path() + ".calls." + target, target, route, old.routeTo(target)));
    }

    private void checkTransactions(String routePath, String target, RouteEntry route, RouteEntry old) {
        Layer stored = after.service(target).layer();
        Settings written = route.transactions();
        findings.require(
                written == null || written.equals(old.transactions()) || stored == null || stored == Layer.DATABASE,
                routePath + ".transactions",
                "belongs on a route to a database, and " + target + " is not one");
        findings.require(
                !route.allOperations().containsKey(Operation.TRANSACTIONS),
                routePath + ".operations." + Operation.TRANSACTIONS,
                "this name is reserved; write transactions: on the route");
    }

    private void checkCeiling(String path, int retries, Resolution resolution) {
        int allowed = resolution.allowed(now);
        if (retries > allowed) {
            Ceiling ceiling = resolution.ceiling();
            findings.refuse(
                    path,
                    retries + " is above " + ceiling.describe()
                            + (allowed > ceiling.retries() ? " and the " + allowed + " that its waiver allows" : "")
                            + "; write " + allowed + (allowed > 0 ? " or fewer" : "")
                            + ", or ask an admin for a waiver");
        }
    }

    private void checkHosts(EntryId id, ServiceEntry service) {
        String name = id.name();
        String path = id.path() + ".hosts";
        Set<String> kept = Set.copyOf(before.service(name).allHosts());
        for (String host : service.allHosts()) {
            if (kept.contains(host)) {
                continue;
            }
            String rival = newHosts.put(host, name);
            String owner = before.directory().ownerOf(host);
            if (owner != null && after.service(owner).allHosts().contains(host)) {
                rival = owner;
            }
            findings.require(
                    HOST.matcher(host).matches(),
                    path,
                    "'" + host
                            + "' must be a host name or address, optionally with :port, and with no scheme, path or wildcard");
            findings.require(
                    rival == null,
                    path,
                    "'" + host + "' already means the service " + rival + "; a host can mean only one");
            findings.require(
                    host.equals(name) || !after.services().containsKey(host),
                    path,
                    "'" + host + "' is the name of another service, whose calls it would take");
        }
        String claimant = after.directory().ownerOf(name);
        findings.require(
                claimant == null || claimant.equals(name) || before.get(id) != null,
                id.path(),
                "this name is a host of the service " + claimant + "; remove it there first");
    }

    private void checkMatches(String operationsPath, RouteEntry route) {
        Map<Match, String> seen = new HashMap<>();
        route.allOperations().forEach((name, operation) -> {
            Match match = operation.match();
            if (match == null) {
                return;
            }
            String path = operationsPath + name + ".match";
            findings.require(
                    match.method() == null || METHOD.matcher(match.method()).matches(),
                    path + ".method",
                    "must be one HTTP method, such as POST; leave it out to match any");
            findings.require(
                    match.path() == null || PATH.matcher(match.path()).matches(),
                    path + ".path",
                    "must start with / and have no query, spaces or {variables}; write * for one segment and ** for any number");
            String twin = seen.put(match, name);
            findings.require(twin == null, path, "is the same as the match of the operation " + twin);
        });
    }
}
