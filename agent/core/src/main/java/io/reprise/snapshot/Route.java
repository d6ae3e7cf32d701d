package io.reprise.snapshot;

import io.reprise.policy.Layer;
import java.util.List;

/**
 * The policies from one service to one target.
 *
 * @param layer the layer that governs the route
 * @param layerStored whether the target's layer is stored on the server, and so wins over what code declares
 * @param external whether the target is outside the fleet: it is sent no chain marks and believed in none
 * @param operations in the order they are matched
 */
public record Route(Layer layer, boolean layerStored, boolean external, Rule rule, List<Operation> operations) {
    public Route {
        operations = List.copyOf(operations);
    }

    /** The rule of a named operation, or the route's own if it has none by that name. */
    public Rule ruleOf(String operation) {
        for (Operation each : operations) {
            if (each.name().equals(operation)) {
                return each.rule();
            }
        }
        return rule;
    }

    /** The name of the first operation that matches an HTTP request, or the empty string. */
    public String operationMatching(String method, String path) {
        for (Operation each : operations) {
            Match match = each.match();
            if (match != null && match.test(method, path)) {
                return each.name();
            }
        }
        return "";
    }
}
