package io.reprise.server.policy.change;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.InvalidPolicyException;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.LayerEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Words;
import io.reprise.server.policy.resolve.Explainer;
import io.reprise.server.policy.resolve.Explanation;
import io.reprise.server.policy.resolve.Level;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.server.policy.resolve.Timeline;
import io.reprise.snapshot.Declaration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a form shows beside one section of a draft. Each part is null while a value it depends on is out of range.
 *
 * @param inherited the policy if none of the section's own fields, bar its template, were written
 * @param effective the policy with them
 * @param timeline its attempts, as if no pause were in force
 */
public record SectionPreview(
        @Nullable Explanation inherited,
        @Nullable Explanation effective,
        @Nullable Timeline timeline) {

    /**
     * Previews every section of a service, by its path: {@code asTarget} (as seen by a caller with no entry),
     * {@code defaults} (towards a target with none), {@code calls.TARGET} and {@code calls.TARGET.operations.NAME}.
     */
    public static Map<String, SectionPreview> of(
            Catalog catalog, String service, Declarations declarations, Instant now) {
        Explainer calling = new Explainer(new Resolver(catalog, service, declarations), List.of(), now);
        Explainer called = new Explainer(new Resolver(catalog, Resolver.ANYONE, Declarations.NONE), List.of(), now);
        Map<String, SectionPreview> previews = new LinkedHashMap<>();
        for (Section section : Section.all(catalog.service(service))) {
            boolean asTarget = section.level() == Level.TARGET;
            Explainer explainer = asTarget ? called : calling;
            String target = asTarget ? service : section.target();
            previews.put(section.path(), of(explainer, target, section.operation(), section.level()));
        }
        return previews;
    }

    private static SectionPreview of(Explainer explainer, String target, @Nullable String operation, Level level) {
        return new SectionPreview(
                ifInRange(() -> explainer.inherited(target, operation, level)),
                ifInRange(() -> explainer.explain(target, operation)),
                ifInRange(() -> explainer.timeline(target, operation)));
    }

    /** Previews a layer's {@code defaults} on a route that it governs, and on which nothing else is written. */
    public static Map<String, SectionPreview> ofLayer(Catalog catalog, String name, Instant now) {
        for (Layer layer : Layer.values()) {
            if (Words.of(layer).equals(name)) {
                Resolver resolver =
                        new Resolver(catalog, Resolver.ANYONE, layer, List.of(new Declaration(Resolver.ANYONE, layer)));
                return Map.of(
                        "defaults", of(new Explainer(resolver, List.of(), now), Resolver.ANYONE, null, Level.LAYER));
            }
        }
        return Map.of();
    }

    /** Previews a template over the built-in values alone, and under no cap: both depend on where it is used. */
    public static SectionPreview ofTemplate(Catalog catalog, String name, Instant now) {
        Explainer bare = uncapped(Settings.EMPTY, now);
        Explainer own = uncapped(requireNonNullElse(catalog.template(name), Settings.EMPTY), now);
        return new SectionPreview(
                bare.explain(Resolver.ANYONE, null),
                ifInRange(() -> own.explain(Resolver.ANYONE, null)),
                ifInRange(() -> own.timeline(Resolver.ANYONE, null)));
    }

    private static Explainer uncapped(Settings settings, Instant now) {
        Catalog catalog = Catalog.EMPTY.with(
                new EntryId(Kind.LAYER, Words.of(Layer.SERVICE)), new LayerEntry(Policy.MOST_RETRIES, settings));
        return new Explainer(new Resolver(catalog, Resolver.ANYONE, Declarations.NONE), List.of(), now);
    }

    private static <T> @Nullable T ifInRange(Supplier<T> resolved) {
        try {
            return resolved.get();
        } catch (InvalidPolicyException e) {
            return null;
        }
    }
}
