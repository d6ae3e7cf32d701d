package io.reprise.server.policy.change;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.model.AsTarget;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.resolve.Level;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.snapshot.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the places in a service's entry that hold settings.
 *
 * @param path from the entry, such as {@code calls.payments.operations.refund}
 * @param target {@link Resolver#ANYONE} above the level of a route
 */
record Section(
        String path, Level level, String target, @Nullable String operation, Settings settings) {

    /** Always has {@code asTarget} and {@code defaults}, written or not. */
    static List<Section> all(ServiceEntry service) {
        List<Section> all = new ArrayList<>();
        all.add(new Section(
                "asTarget",
                Level.TARGET,
                Resolver.ANYONE,
                null,
                requireNonNullElse(service.asTarget(), AsTarget.EMPTY).settings()));
        all.add(new Section(
                "defaults",
                Level.DEFAULTS,
                Resolver.ANYONE,
                null,
                requireNonNullElse(service.defaults(), Settings.EMPTY)));
        service.allCalls().forEach((target, route) -> {
            String path = "calls." + target;
            all.add(new Section(path, Level.ROUTE, target, null, route.settings()));
            Settings transactions = route.transactions();
            if (transactions != null) {
                all.add(new Section(
                        path + ".transactions", Level.OPERATION, target, Operation.TRANSACTIONS, transactions));
            }
            route.allOperations()
                    .forEach((name, operation) -> all.add(new Section(
                            path + ".operations." + name, Level.OPERATION, target, name, operation.settings())));
        });
        return all;
    }

    /** What another version of the entry has for this route or operation. */
    Settings settingsIn(ServiceEntry other) {
        RouteEntry route = other.routeTo(target);
        if (operation == null) {
            return route.settings();
        }
        return requireNonNullElse(route.settingsOf(operation), Settings.EMPTY);
    }
}
