package io.reprise.server.policy.change;

import io.reprise.policy.InvalidPolicyException;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.resolve.Explainer;
import io.reprise.server.policy.resolve.Explanation;
import io.reprise.server.policy.resolve.Level;
import io.reprise.server.policy.resolve.Resolver;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a form shows beside one section of a draft. Either part is null while a value it depends on is out of range.
 *
 * @param inherited the policy if none of the section's own fields, bar its template, were written
 * @param effective the policy with them
 */
public record SectionPreview(
        @Nullable Explanation inherited, @Nullable Explanation effective) {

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
            previews.put(
                    section.path(),
                    new SectionPreview(
                            ifInRange(() -> explainer.inherited(target, section.operation(), section.level())),
                            ifInRange(() -> explainer.explain(target, section.operation()))));
        }
        return previews;
    }

    private static @Nullable Explanation ifInRange(Supplier<Explanation> explanation) {
        try {
            return explanation.get();
        } catch (InvalidPolicyException e) {
            return null;
        }
    }
}
