package io.reprise.server.policy.model;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Layer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A named caller or callee.
 *
 * @param hosts the host names that mean it, each optionally with {@code :port}
 * @param external whether it is outside the fleet
 * @param asTarget what applies to everyone who calls it
 * @param defaults what applies to every call it makes
 * @param calls its routes, by target
 */
public record ServiceEntry(
        @Nullable Layer layer,
        @Nullable List<String> hosts,
        @Nullable Boolean external,
        @Nullable AsTarget asTarget,
        @Nullable Settings defaults,
        @Nullable Map<String, RouteEntry> calls)
        implements Entry {
    public static final ServiceEntry EMPTY = new ServiceEntry(null, null, null, null, null, null);

    public ServiceEntry {
        hosts = hosts == null || hosts.isEmpty()
                ? null
                : hosts.stream()
                        .map(host -> host.toLowerCase(Locale.ROOT))
                        .distinct()
                        .sorted()
                        .toList();
        external = Canonical.unless(false, external);
        asTarget = Canonical.unless(AsTarget.EMPTY, asTarget);
        defaults = Canonical.unless(Settings.EMPTY, defaults);
        calls = Canonical.sorted(calls);
    }

    public List<String> allHosts() {
        return requireNonNullElse(hosts, List.of());
    }

    public Map<String, RouteEntry> allCalls() {
        return requireNonNullElse(calls, Map.of());
    }

    public RouteEntry routeTo(String target) {
        return allCalls().getOrDefault(target, RouteEntry.EMPTY);
    }

    public boolean outsideFleet() {
        return external != null;
    }

    /** Only what bears on the policies of its callers. */
    public ServiceEntry seenByCallers() {
        return new ServiceEntry(layer, null, external, asTarget, null, null);
    }
}
