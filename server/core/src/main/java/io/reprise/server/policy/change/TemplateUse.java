package io.reprise.server.policy.change;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.LayerEntry;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.resolve.Level;
import io.reprise.server.policy.resolve.Resolver;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place that names a template.
 *
 * @param entry the layer, at that level, or else the service
 * @param target null above the level of a route
 */
public record TemplateUse(
        String template,
        Level level,
        String entry,
        @Nullable String target,
        @Nullable String operation) {

    public static Stream<TemplateUse> all(Catalog catalog) {
        return Stream.of(Kind.LAYER, Kind.SERVICE)
                .flatMap(kind -> catalog.all(kind).entrySet().stream())
                .flatMap(each -> in(each.getKey(), each.getValue()));
    }

    static Stream<TemplateUse> in(String name, Entry entry) {
        if (entry instanceof ServiceEntry service) {
            return Section.all(service).stream()
                    .flatMap(section -> named(section.settings())
                            .map(template -> new TemplateUse(
                                    template,
                                    section.level(),
                                    name,
                                    section.target().equals(Resolver.ANYONE) ? null : section.target(),
                                    section.operation())));
        }
        return entry instanceof LayerEntry layer
                ? named(layer.defaults()).map(template -> new TemplateUse(template, Level.LAYER, name, null, null))
                : Stream.empty();
    }

    private static Stream<String> named(@Nullable Settings settings) {
        String template = settings == null ? null : settings.template();
        return template == null ? Stream.empty() : Stream.of(template);
    }
}
