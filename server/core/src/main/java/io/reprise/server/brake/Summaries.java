package io.reprise.server.brake;

/** The brake's state in one sentence. */
final class Summaries {
    private Summaries() {}

    static String of(BrakeState state, Controller controller, Evidence recent) {
        String failing = percent(recent) + " of first attempts fail";
        return switch (state) {
            case OFF -> "The brake is off for this target, so only local budgets limit retries.";
            case NO_VERDICT ->
                controller.hasEnough()
                        ? failing + ", and until there is a verdict local budgets limit retries."
                        : "There are too few calls to judge by, so only local budgets limit retries.";
            case HEALTHY -> failing + ", and retries are left to local budgets.";
            case HELPFUL ->
                recent.retriesFailing().of() == 0
                        ? failing + "; the brake allows retries, but none are being made."
                        : failing + ", and retries rescue calls without making that worse.";
            case TESTING ->
                controller.stopsRetries()
                        ? "Retries are off for a moment, to measure the target without them."
                        : "Retries are on for a moment, to see whether they help.";
            case OVERLOADED -> "Retries are off: " + harm(controller, failing) + ".";
        };
    }

    private static String harm(Controller controller, String failing) {
        Harm harm = controller.harm();
        Evidence on = controller.withRetriesOn();
        Evidence off = controller.withRetriesOff();
        if (harm == null || on == null || off == null) {
            return failing + ", so they would only add load";
        }
        return switch (harm) {
            case MORE_FAILURES -> "they raised the failure rate from " + percent(off) + " to " + percent(on);
            case SLOWER -> "they raised latency from " + millis(off) + " to " + millis(on);
            case DOWN, FUTILE -> Math.round(100 * on.retriesFailing().value()) + "% of them failed too";
        };
    }

    private static String percent(Evidence seen) {
        return Math.round(100 * seen.failing().value()) + "%";
    }

    private static String millis(Evidence seen) {
        return Math.round(seen.latencyMillis()) + " ms";
    }
}
