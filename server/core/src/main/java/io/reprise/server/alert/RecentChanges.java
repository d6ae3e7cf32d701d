package io.reprise.server.alert;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.model.AsTarget;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Words;
import io.reprise.server.traffic.RouteId;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the revisions that lately changed a route's policy, by comparing the catalogs that came and went. Of those from
 * before the server started, only each entry's last is known, and it counts whichever part of the entry it touched.
 */
final class RecentChanges {
    private static final int MOST_CATALOGS = 200;

    private final Deque<Catalog> catalogs = new ArrayDeque<>();

    void add(Catalog catalog) {
        catalogs.add(catalog);
        if (catalogs.size() > MOST_CATALOGS) {
            catalogs.remove();
        }
    }

    List<RecentChange> of(RouteId route, Layer layer, Instant now) {
        List<RecentChange> changes = new ArrayList<>();
        partsThatMatter(catalogs.getLast(), route, layer).forEach((id, part) -> {
            Catalog before = Catalog.EMPTY;
            for (Catalog after : catalogs) {
                Revision last = after.lastChange(id);
                if (last != null
                        && last.time().isAfter(now.minus(RecentChange.JUST_BEFORE))
                        && !last.equals(before.lastChange(id))
                        && !Objects.equals(part.apply(before), part.apply(after))) {
                    changes.add(new RecentChange(last.number(), id.path(), last.author(), last.time(), last.comment()));
                }
                before = after;
            }
        });
        return changes;
    }

    private static Map<EntryId, Function<Catalog, @Nullable Object>> partsThatMatter(
            Catalog current, RouteId route, Layer layer) {
        Map<EntryId, Function<Catalog, @Nullable Object>> parts = new HashMap<>();
        parts.put(
                new EntryId(Kind.SERVICE, route.target()),
                catalog -> catalog.service(route.target()).seenByCallers());
        parts.put(new EntryId(Kind.SERVICE, route.caller()), catalog -> {
            ServiceEntry caller = catalog.service(route.caller());
            return Arrays.asList(caller.layer(), caller.defaults(), caller.routeTo(route.target()));
        });

        List<EntryId> whole = new ArrayList<>(List.of(new EntryId(Kind.LAYER, Words.of(layer))));
        levels(current, route, layer)
                .flatMap(level -> Stream.ofNullable(level.template()))
                .forEach(template -> whole.add(new EntryId(Kind.TEMPLATE, template)));
        current.waiversOf(route.caller()).forEach((name, waiver) -> {
            if (waiver.target().equals(route.target())) {
                whole.add(new EntryId(Kind.WAIVER, name));
            }
        });
        whole.forEach(id -> parts.put(id, catalog -> catalog.get(id)));
        return parts;
    }

    private static Stream<Settings> levels(Catalog catalog, RouteId route, Layer layer) {
        ServiceEntry caller = catalog.service(route.caller());
        RouteEntry entry = caller.routeTo(route.target());
        AsTarget asTarget = requireNonNullElse(catalog.service(route.target()).asTarget(), AsTarget.EMPTY);
        return Stream.concat(
                        Stream.of(
                                catalog.layer(layer).defaults(),
                                asTarget.settings(),
                                caller.defaults(),
                                entry.settings()),
                        entry.allOperations().keySet().stream().map(entry::settingsOf))
                .filter(Objects::nonNull);
    }
}
