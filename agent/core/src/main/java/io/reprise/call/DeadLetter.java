package io.reprise.call;

import io.reprise.decision.Reason;
import io.reprise.decision.Throwables;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Why a message is given up.
 *
 * @param service the service that consumed it
 * @param error what its last attempt threw
 */
public record DeadLetter(String service, int attempts, Reason reason, Throwable error, Instant failedAt) {
    /** The header that counts a message's attempts. It is our own, since brokers' counters stop on republishing. */
    public static final String ATTEMPTS = "reprise-attempts";

    private static final int LONGEST_ERROR = 500;
    private static final int LONGEST_STACK = 2000;

    /**
     * The failure headers. They replace those of an earlier failure, so a message does not grow as it goes round.
     *
     * @param earlierAttempts the message's {@link #ATTEMPTS} header, if it has been dead-lettered before
     */
    public Map<String, String> headers(@Nullable String earlierAttempts) {
        long earlier =
                earlierAttempts != null && earlierAttempts.matches("\\d{1,15}") ? Long.parseLong(earlierAttempts) : 0;
        List<Throwable> causes = Throwables.withCauses(error);
        Throwable root = causes.get(causes.size() - 1);
        String stack = Arrays.stream(root.getStackTrace()).map(String::valueOf).collect(Collectors.joining("\n"));

        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("reprise-service", service);
        headers.put(ATTEMPTS, Long.toString(earlier + attempts));
        headers.put("reprise-reason", reason.name().toLowerCase(Locale.ROOT));
        headers.put("reprise-failed-at", failedAt.toString());
        headers.put("reprise-error", cut(error.toString(), LONGEST_ERROR));
        headers.put("reprise-root-cause", cut(root.toString(), LONGEST_ERROR));
        headers.put("reprise-stack", cut(stack, LONGEST_STACK));
        return headers;
    }

    private static String cut(String text, int longest) {
        return text.length() <= longest ? text : text.substring(0, longest - 3) + "...";
    }
}
