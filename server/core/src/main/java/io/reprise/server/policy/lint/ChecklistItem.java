package io.reprise.server.policy.lint;

import java.util.List;

/** How a route, with its operations, fares in one check. */
public record ChecklistItem(Check check, String title, CheckResult result, List<Finding> findings) {
    /** The severity of its worst finding, or why it has none. */
    public enum CheckResult {
        WARNING,
        ADVICE,
        NOTE,
        PASSED,
        /** Agents have reported too little to judge by. */
        NO_DATA,
        NOT_APPLICABLE
    }
}
