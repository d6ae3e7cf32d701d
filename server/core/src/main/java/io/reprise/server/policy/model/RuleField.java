package io.reprise.server.policy.model;

import org.jspecify.annotations.Nullable;

/** The fields of an {@link AlertRule} other than its kind. */
public enum RuleField {
    ENABLED("enabled", ValueType.FLAG),
    RECEIVERS("receivers", ValueType.NAMES),
    CALLERS("callers", ValueType.NAMES),
    TARGETS("targets", ValueType.NAMES),
    SERVICES("services", ValueType.NAMES),
    EXCEPT("except", ValueType.NAMES),
    CAUSES("causes", ValueType.NAMES),
    THRESHOLD("threshold", ValueType.NUMBER),
    BASELINE_FACTOR("baselineFactor", ValueType.NUMBER),
    MIN_COUNT("minCount", ValueType.WHOLE_NUMBER),
    WINDOW("window", ValueType.DURATION),
    NOTICE("notice", ValueType.DURATION),
    PENDING_FOR("pendingFor", ValueType.DURATION),
    RESOLVE_AFTER("resolveAfter", ValueType.DURATION);

    public enum ValueType {
        FLAG,
        NAMES,
        NUMBER,
        WHOLE_NUMBER,
        DURATION
    }

    private final String key;
    private final ValueType type;

    RuleField(String key, ValueType type) {
        this.key = key;
        this.type = type;
    }

    /** As it is written in a file. */
    public String key() {
        return key;
    }

    public ValueType type() {
        return type;
    }

    public @Nullable Object of(AlertRule rule) {
        return switch (this) {
            case ENABLED -> rule.enabled();
            case RECEIVERS -> rule.receivers();
            case CALLERS -> rule.callers();
            case TARGETS -> rule.targets();
            case SERVICES -> rule.services();
            case EXCEPT -> rule.except();
            case CAUSES -> rule.causes();
            case THRESHOLD -> rule.threshold();
            case BASELINE_FACTOR -> rule.baselineFactor();
            case MIN_COUNT -> rule.minCount();
            case WINDOW -> rule.window();
            case NOTICE -> rule.notice();
            case PENDING_FOR -> rule.pendingFor();
            case RESOLVE_AFTER -> rule.resolveAfter();
        };
    }
}
