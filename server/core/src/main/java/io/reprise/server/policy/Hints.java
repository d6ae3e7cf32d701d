package io.reprise.server.policy;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses what was meant by a word that is not known. */
public final class Hints {
    private static final LevenshteinDistance NEAR = new LevenshteinDistance(2);
    private static final int MOST_LISTED = 20;

    private Hints() {}

    /** Such as "did you mean retries?", or else a list of the choices, which {@code plural} names. */
    public static String choose(String written, Collection<String> choices, String plural) {
        return nearest(written, choices)
                .map(choice -> "did you mean " + choice + "?")
                .orElseGet(() -> choices.isEmpty()
                        ? "there are no " + plural
                        : "the " + plural + " are "
                                + choices.stream().limit(MOST_LISTED).collect(joining(", "))
                                + (choices.size() > MOST_LISTED ? " and more" : ""));
    }

    /** The choice that is fewest slips away, if any is within two. */
    public static Optional<String> nearest(String written, Collection<String> choices) {
        return choices.stream()
                .filter(choice -> distance(written, choice) >= 0)
                .min(Comparator.comparingInt(choice -> distance(written, choice)));
    }

    /** A word without its case and separators. */
    public static String bare(String word) {
        return word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    private static int distance(String written, String choice) {
        return NEAR.apply(bare(written), bare(choice));
    }
}
