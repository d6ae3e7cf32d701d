package io.reprise.server.alert;

import io.reprise.server.policy.model.RuleKind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One firing of one rule on one subject. Its evidence, baseline and causes are from the moment it fired.
 *
 * @param caller null for the brake; for an alert about a service itself, that service
 * @param target null for an alert about a service itself
 * @param failing the service it points at: its target, or for background work the caller, whose handler is what fails
 * @param endedAt null while it is open
 * @param baseline the route's usual ratio, if the rule uses one and it was known
 */
public record Alert(
        long id,
        long incident,
        String rule,
        RuleKind kind,
        @Nullable String caller,
        @Nullable String target,
        @Nullable String waiver,
        String failing,
        AlertState state,
        Instant startedAt,
        @Nullable Instant endedAt,
        String summary,
        String evidence,
        @Nullable Double baseline,
        List<Cause> causes) {

    /** At most one alert is open under each. */
    record Key(String rule, Subject subject) {}

    public Subject subject() {
        return new Subject(caller, target, waiver);
    }

    public Alert in(long newIncident) {
        return with(newIncident, state, endedAt);
    }

    Key key() {
        return new Key(rule, subject());
    }

    Alert become(AlertState next, Instant now) {
        return with(incident, next, next.isOpen() ? null : now);
    }

    private Alert with(long holder, AlertState next, @Nullable Instant end) {
        return new Alert(
                id, holder, rule, kind, caller, target, waiver, failing, next, startedAt, end, summary, evidence,
                baseline, causes);
    }
}
