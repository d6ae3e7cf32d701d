package io.reprise.server.overview;

import com.google.common.base.Splitter;
import io.reprise.server.api.ApiException;
import java.util.List;
import java.util.Locale;

/** Matches text that holds every word typed, in any case. {@code orders > inv} is two words. */
final class Search {
    private static final int LONGEST = 1000;
    private static final Splitter WORDS = Splitter.onPattern("[\\s>›]+").omitEmptyStrings();

    private final List<String> words;

    Search(String typed) {
        if (typed.length() > LONGEST) {
            throw ApiException.invalid("search", "must not be longer than " + LONGEST + " characters");
        }
        words = WORDS.splitToList(typed.toLowerCase(Locale.ROOT));
    }

    boolean matches(String... parts) {
        if (words.isEmpty()) {
            return true;
        }
        String text = String.join(" ", parts).toLowerCase(Locale.ROOT);
        return words.stream().allMatch(text::contains);
    }
}
