package io.reprise.server.policy.model;

import static io.reprise.server.policy.model.RuleField.BASELINE_FACTOR;
import static io.reprise.server.policy.model.RuleField.CALLERS;
import static io.reprise.server.policy.model.RuleField.CAUSES;
import static io.reprise.server.policy.model.RuleField.ENABLED;
import static io.reprise.server.policy.model.RuleField.EXCEPT;
import static io.reprise.server.policy.model.RuleField.MIN_COUNT;
import static io.reprise.server.policy.model.RuleField.NOTICE;
import static io.reprise.server.policy.model.RuleField.PENDING_FOR;
import static io.reprise.server.policy.model.RuleField.RECEIVERS;
import static io.reprise.server.policy.model.RuleField.RESOLVE_AFTER;
import static io.reprise.server.policy.model.RuleField.SERVICES;
import static io.reprise.server.policy.model.RuleField.TARGETS;
import static io.reprise.server.policy.model.RuleField.THRESHOLD;
import static io.reprise.server.policy.model.RuleField.WINDOW;

import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an alert rule watches. Where an incident has alerts of several kinds, the first of these leads. */
public enum RuleKind {
    RETRY_SPIKE("Retries wanted per call: those made, and those that something refused."),
    FAILURE_RATE("The share of calls that fail in the end, less those cancelled or answered with a client error."),
    FREQUENT_CAUSE("The share of attempts that fail with one cause."),
    BRAKE_ON("The brake is refusing retries to a target."),
    BREAKER_OPEN("Calls that a route's circuit breaker refuses."),
    DEAD_LETTERS("Messages that a consumer gives up on."),
    SERVICE_SILENT("A service that had agents has none connected."),
    AGENTS_BEHIND("Agents have rejected their latest policies, or have not acknowledged them."),
    WAIVER_EXPIRING("A waiver is about to expire.");

    private final String description;

    RuleKind(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    /** Whether it is judged on routes' counts, which are what history holds. */
    public boolean watchesTraffic() {
        return isShare() || this == BREAKER_OPEN || this == DEAD_LETTERS;
    }

    /** Whether it holds a ratio against a threshold and a baseline. */
    public boolean isShare() {
        return this == RETRY_SPIKE || this == FAILURE_RATE || this == FREQUENT_CAUSE;
    }

    /** Whether it can be a sign of an outage, and so is grouped with the other signs. */
    public boolean signalsOutage() {
        return this != AGENTS_BEHIND && this != WAIVER_EXPIRING;
    }

    /** The fields that a rule of this kind may have, besides its kind. */
    public Set<RuleField> fields() {
        Set<RuleField> fields = EnumSet.of(ENABLED, RECEIVERS, PENDING_FOR, RESOLVE_AFTER);
        fields.addAll(
                switch (this) {
                    case RETRY_SPIKE, FAILURE_RATE ->
                        List.of(CALLERS, TARGETS, EXCEPT, THRESHOLD, BASELINE_FACTOR, MIN_COUNT, WINDOW);
                    case FREQUENT_CAUSE ->
                        List.of(CALLERS, TARGETS, EXCEPT, CAUSES, THRESHOLD, BASELINE_FACTOR, MIN_COUNT, WINDOW);
                    case BREAKER_OPEN, DEAD_LETTERS -> List.of(CALLERS, TARGETS, EXCEPT, MIN_COUNT, WINDOW);
                    case BRAKE_ON -> List.of(TARGETS, EXCEPT);
                    case SERVICE_SILENT, AGENTS_BEHIND -> List.of(SERVICES, EXCEPT);
                    case WAIVER_EXPIRING -> List.of(CALLERS, TARGETS, EXCEPT, NOTICE);
                });
        return fields;
    }

    AlertRule defaults() {
        return switch (this) {
            case RETRY_SPIKE, FAILURE_RATE -> defaults(0.25, 25, seconds(3), seconds(2), seconds(7));
            case FREQUENT_CAUSE -> defaults(0.2, 20, seconds(30), seconds(30), seconds(7));
            case BREAKER_OPEN -> defaults(null, 1, seconds(3), seconds(5), seconds(7));
            case DEAD_LETTERS -> defaults(null, 1, seconds(60), seconds(0), seconds(60));
            case BRAKE_ON -> defaults(null, null, null, seconds(10), seconds(7));
            case SERVICE_SILENT -> defaults(null, null, null, seconds(300), seconds(7));
            case AGENTS_BEHIND -> defaults(null, null, null, seconds(60), seconds(7));
            case WAIVER_EXPIRING -> defaults(null, null, null, seconds(0), seconds(1));
        };
    }

    private AlertRule defaults(
            @Nullable Double threshold,
            @Nullable Integer minCount,
            @Nullable Duration window,
            Duration pendingFor,
            Duration resolveAfter) {
        Double baselineFactor = isShare() ? Double.valueOf(3) : null;
        Duration notice = this == WAIVER_EXPIRING ? Duration.ofDays(3) : null;
        return new AlertRule(
                this,
                true,
                null,
                null,
                null,
                null,
                null,
                null,
                threshold,
                baselineFactor,
                minCount,
                window,
                notice,
                pendingFor,
                resolveAfter);
    }

    private static Duration seconds(int count) {
        return Duration.ofSeconds(count);
    }
}
