package io.reprise.server.alert;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.model.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;

/** Puts alerts into words. */
public final class Wording {
    private static final MathContext TWO_DIGITS = new MathContext(2);

    private Wording() {}

    /** Such as "a, b and c", or "a, b and 5 more". */
    public static String list(List<String> names, int most) {
        int shown = names.size() > most ? most : names.size() - 1;
        String last = names.size() > most ? (names.size() - most) + " more" : names.get(shown);
        return shown == 0 ? last : String.join(", ", names.subList(0, shown)) + " and " + last;
    }

    static String summary(Transition fired) {
        Subject subject = fired.subject();
        String route = "from " + subject.caller() + " to " + subject.target();
        return switch (fired.rule().kind()) {
            case RETRY_SPIKE -> "Retries " + route + " are spiking";
            case FAILURE_RATE -> "Calls " + route + " are failing";
            case FREQUENT_CAUSE ->
                "Attempts " + route + " often fail with " + fired.reading().cause();
            case BRAKE_ON -> "The brake is refusing retries to " + subject.target();
            case BREAKER_OPEN -> "The breaker " + route + " is open";
            case DEAD_LETTERS -> subject.caller() + " is giving up on messages from " + subject.target();
            case SERVICE_SILENT -> subject.caller() + " has no agent connected";
            case AGENTS_BEHIND -> "Agents of " + subject.caller() + " do not hold their latest policies";
            case WAIVER_EXPIRING -> "The waiver " + subject.waiver() + " for calls " + route + " is about to expire";
        };
    }

    static String evidence(Transition fired) {
        long hits = fired.reading().hits();
        long total = fired.reading().total();
        String window = Words.show(Duration.ofMillis(fired.rule().window()));
        return switch (fired.rule().kind()) {
            case RETRY_SPIKE -> total + " calls wanted " + hits + " retries" + limit(fired, 1, " a call");
            case FAILURE_RATE -> hits + " of " + total + " calls failed" + limit(fired, 100, "%");
            case FREQUENT_CAUSE -> hits + " of " + total + " attempts did" + limit(fired, 100, "%");
            case BREAKER_OPEN -> "Calls refused within " + window + ": " + hits + ".";
            case DEAD_LETTERS -> "Dead letters within " + window + ": " + hits + ".";
            case BRAKE_ON, SERVICE_SILENT, AGENTS_BEHIND, WAIVER_EXPIRING -> fired.note();
        };
    }

    private static String limit(Transition fired, int scale, String unit) {
        Double baseline = fired.baseline();
        String usual = baseline == null ? "" : ", and the route's baseline " + rounded(baseline * scale) + unit;
        return "; the limit is " + rounded(fired.rule().limit(requireNonNullElse(baseline, 0.0)) * scale) + unit + usual
                + ".";
    }

    private static String rounded(double number) {
        return BigDecimal.valueOf(number).round(TWO_DIGITS).stripTrailingZeros().toPlainString();
    }
}
