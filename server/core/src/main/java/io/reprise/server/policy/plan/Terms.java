package io.reprise.server.policy.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.server.policy.change.FieldChange;
import io.reprise.server.policy.change.Fields;
import io.reprise.server.policy.model.BrakeMode;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Words;
import io.reprise.snapshot.Match;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that decides how a route or operation is retried, with no trace of where it was written. */
record Terms(
        String target,
        Layer layer,
        boolean external,
        BrakeMode brake,
        @Nullable Match match,
        Settings policy) {
    boolean observes() {
        return policy.mode() == Mode.OBSERVE;
    }

    int retriesMade() {
        return observes() ? 0 : requireNonNull(policy.retries());
    }

    List<FieldChange> changesTo(Terms next) {
        List<FieldChange> changes = new ArrayList<>(Fields.between(policy, next.policy));
        changes.sort(Comparator.comparing(change -> !change.field().equals("retries")));
        add(changes, "target", target, next.target);
        add(changes, "layer", layer, next.layer);
        add(changes, "external", external, next.external);
        add(changes, "brake", brake, next.brake);
        add(changes, "match", describe(match), describe(next.match));
        return changes;
    }

    private static @Nullable String describe(@Nullable Match match) {
        return match == null
                ? null
                : requireNonNullElse(match.method(), "*") + " " + requireNonNullElse(match.path(), "/**");
    }

    private static void add(List<FieldChange> changes, String field, @Nullable Object before, @Nullable Object after) {
        if (!Objects.equals(before, after)) {
            changes.add(new FieldChange(
                    field, before == null ? null : Words.show(before), after == null ? null : Words.show(after)));
        }
    }
}
