package io.reprise.server.policy.lint;

import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.policy.model.BuiltInTemplates;
import io.reprise.server.policy.resolve.Level;
import io.reprise.server.policy.resolve.Resolution;
import io.reprise.server.traffic.RouteId;
import io.reprise.snapshot.Operation;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A route, or one of its written operations, with the policy in force.
 *
 * @param operation null for the route itself
 */
record Subject(RouteId route, @Nullable String operation, Resolution resolution, Policy policy) {
    Layer layer() {
        return resolution.ceiling().layer();
    }

    /** Whether a caller is held up while it retries. */
    boolean awaited() {
        return layer() != Layer.BACKGROUND;
    }

    boolean retriesWhileAwaited() {
        return policy.retries() > 0 && awaited();
    }

    boolean isTransactions() {
        return Operation.TRANSACTIONS.equals(operation);
    }

    /** The longest that one attempt may take. */
    @Nullable
    Duration attemptLimit() {
        Duration attempt = policy.attemptTimeout();
        Duration total = policy.totalTimeout();
        return attempt == null || (total != null && total.compareTo(attempt) < 0) ? total : attempt;
    }

    /** The field that sets {@link #attemptLimit()}. */
    String attemptLimitField() {
        return Objects.equals(attemptLimit(), policy.attemptTimeout()) ? "attemptTimeout" : "totalTimeout";
    }

    /** Where it is written in a policy file, or would be. */
    String path() {
        if (operation == null) {
            return routePath();
        }
        return routePath() + (isTransactions() ? ".transactions" : ".operations." + operation);
    }

    private String routePath() {
        return "services." + route.caller() + ".calls." + route.target();
    }

    /** Where the first of these fields that somebody wrote is written; null if all their values come with Reprise. */
    @Nullable
    String written(String... fields) {
        for (String field : fields) {
            Resolution.Source source = resolution.sourceOf(field);
            String template = source.template();
            if (template != null && !BuiltInTemplates.ALL.containsKey(template)) {
                return "templates." + template + "." + field;
            }
            if (template == null && source.level() != Level.BUILT_IN) {
                return pathOf(source) + "." + field;
            }
        }
        return null;
    }

    /** As {@link #written}, or else where the built-in template that gives the first field is named. */
    @Nullable
    String cause(String... fields) {
        String written = written(fields);
        Resolution.Source source = resolution.sourceOf(fields[0]);
        return written != null || source.level() == Level.BUILT_IN ? written : pathOf(source) + ".template";
    }

    private String pathOf(Resolution.Source source) {
        return switch (source.level()) {
            case BUILT_IN, LAYER -> "layers." + source.owner() + ".defaults";
            case TARGET -> "services." + source.owner() + ".asTarget";
            case DEFAULTS -> "services." + source.owner() + ".defaults";
            case ROUTE -> routePath();
            case OPERATION -> path();
        };
    }

    String name() {
        return route + (operation == null ? "" : ", operation " + operation);
    }
}
