package io.reprise.snapshot;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Picks out HTTP requests.
 *
 * @param method null for any
 * @param path null for any. {@code *} stands for any text within one segment, and a segment {@code **} for any number
 *     of segments. Empty segments, such as the one after a final slash, are ignored.
 */
public record Match(@Nullable String method, @Nullable String path) {

    public boolean test(String requestMethod, String requestPath) {
        return (method == null || method.equalsIgnoreCase(requestMethod))
                && (path == null || pathMatches(segments(path), segments(requestPath)));
    }

    private static String[] segments(String path) {
        return Arrays.stream(path.split("/", -1))
                .filter(segment -> !segment.isEmpty())
                .toArray(String[]::new);
    }

    private static boolean pathMatches(String[] pattern, String[] path) {
        return glob(
                pattern.length,
                path.length,
                p -> pattern[p].equals("**"),
                (p, t) -> segmentMatches(pattern[p], path[t]));
    }

    private static boolean segmentMatches(String pattern, String text) {
        return glob(
                pattern.length(),
                text.length(),
                p -> pattern.charAt(p) == '*',
                (p, t) -> pattern.charAt(p) == text.charAt(t));
    }

    /** Backtracks only to the latest wildcard, so no pattern can make a host's request slow, as a regex could. */
    private static boolean glob(int patternLength, int textLength, IntPredicate wild, Same same) {
        int p = 0;
        int t = 0;
        int lastWild = -1;
        int resumeAt = 0;
        while (t < textLength) {
            if (p < patternLength && wild.test(p)) {
                lastWild = p++;
                resumeAt = t;
            } else if (p < patternLength && same.at(p, t)) {
                p++;
                t++;
            } else if (lastWild >= 0) {
                p = lastWild + 1;
                t = ++resumeAt;
            } else {
                return false;
            }
        }
        while (p < patternLength && wild.test(p)) {
            p++;
        }
        return p == patternLength;
    }

    private interface Same {
        boolean at(int patternIndex, int textIndex);
    }
}
