package io.reprise.server.policy.change;

import org.jspecify.annotations.Nullable;

/** The one rule for the free text that says why: comments on revisions, and the reasons for waivers and pauses. */
public final class Reasons {
    private static final int LONGEST = 1000;

    private Reasons() {}

    /** Says what is wrong with a reason, or returns null if nothing is. */
    public static @Nullable String problem(String reason) {
        if (reason.isBlank()) {
            return "must not be empty: say why";
        }
        if (reason.length() > LONGEST) {
            return "must not be longer than " + LONGEST + " characters";
        }
        boolean printable =
                reason.chars().noneMatch(each -> Character.isISOControl(each) && "\t\r\n".indexOf(each) < 0);
        return printable ? null : "must not contain control characters";
    }
}
