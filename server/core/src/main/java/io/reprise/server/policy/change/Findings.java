package io.reprise.server.policy.change;

import io.reprise.policy.Policy;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.model.Words;
import io.reprise.snapshot.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The refusals found so far. */
final class Findings {

    private final List<Refusal> all = new ArrayList<>();

    List<Refusal> all() {
        return List.copyOf(all);
    }

    void refuse(String field, String cause) {
        add(new Refusal(field, null, cause, false));
    }

    /** Refuses with "only an admin may" and the given deed. */
    void needsAdmin(String field, String deed) {
        add(new Refusal(field, null, "only an admin may " + deed, true));
    }

    void require(boolean holds, String field, String cause) {
        if (!holds) {
            refuse(field, cause);
        }
    }

    void requireName(String field, String name) {
        String problem = Names.problem(name);
        if (problem != null) {
            refuse(field, "the name " + problem);
        }
    }

    void requireRetries(String field, @Nullable Integer retries) {
        require(
                retries == null || (retries >= 0 && retries <= Policy.MOST_RETRIES),
                field,
                "must be between 0 and " + Policy.MOST_RETRIES);
    }

    void requireBetween(String field, @Nullable Duration value, Duration least, Duration most) {
        require(
                value == null || (value.compareTo(least) >= 0 && value.compareTo(most) <= 0),
                field,
                "must be between " + Words.show(least) + " and " + Words.show(most));
    }

    void requireReason(String field, String reason) {
        String problem = Reasons.problem(reason);
        if (problem != null) {
            refuse(field, problem);
        }
    }

    private void add(Refusal refusal) {
        if (all.size() < Refusal.MOST) {
            all.add(refusal);
        }
    }
}
