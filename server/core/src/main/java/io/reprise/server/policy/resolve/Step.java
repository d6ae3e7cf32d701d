package io.reprise.server.policy.resolve;

import io.reprise.server.policy.model.Settings;
import org.jspecify.annotations.Nullable;

/**
 * One set of written values on the way to a policy. A level that names a template takes two steps, the template first.
 *
 * @param owner the layer, service, route or operation that the level belongs to
 * @param template the template these values come from, if any
 */
record Step(Level level, String owner, @Nullable String template, Settings settings) {

    String describe() {
        String place = switch (level) {
            case BUILT_IN -> "built-in";
            case LAYER -> "layer " + owner;
            case TARGET -> "asTarget of " + owner;
            case DEFAULTS -> "defaults of " + owner;
            case ROUTE -> "route to " + owner;
            case OPERATION -> "operation " + owner;
        };
        return template == null ? place : "template " + template + ", from " + place;
    }
}
