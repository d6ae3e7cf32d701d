package io.reprise.server.alert;

import org.jspecify.annotations.Nullable;

/** The matchers of a silence in force. Null matches anything, and a name may end in {@code *}. */
public record Mute(
        @Nullable String rule,
        @Nullable String caller,
        @Nullable String target) {

    /** An alert about a service itself is matched by naming the service on either side. */
    boolean covers(String firedRule, Subject subject) {
        return (rule == null || Scope.matches(rule, firedRule))
                && (caller == null || Scope.matches(caller, subject.caller()))
                && (target == null || Scope.matches(target, subject.service()));
    }
}
