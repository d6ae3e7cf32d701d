package io.reprise.server.policy.importing;

import static java.util.stream.Collectors.joining;

import io.reprise.server.policy.file.tree.UnreadableException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a reader finds in a file: its rules, and notes on the whole of it. */
final class Source {
    static final int MOST_RULES = 10_000;

    /** Hosts, matches, methods and destinations multiply, so a small file can hold very many. */
    private static final int MOST_COMBINATIONS = 100_000;

    private static final int MOST_LISTED = 12;

    private final List<SourceRule> rules = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private long combinations;

    /** Adds a rule for the reader to fill in. A map knows it as {@code source}. */
    SourceRule add(String name, String source) {
        if (rules.size() == MOST_RULES) {
            throw new UnreadableException(null, "the file has more than " + MOST_RULES + " rules; import it in parts");
        }
        SourceRule rule = new SourceRule(name, source);
        rules.add(rule);
        return rule;
    }

    void countCombinations(int more) {
        combinations += more;
        if (combinations > MOST_COMBINATIONS) {
            throw new UnreadableException(
                    null,
                    "the file has more than " + MOST_COMBINATIONS
                            + " combinations of host, match and destination; import it in parts");
        }
    }

    void note(String note) {
        notes.add(note);
    }

    List<SourceRule> rules() {
        return Collections.unmodifiableList(rules);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    /** Names for a note, cut short if there are many. */
    static String list(Collection<String> names) {
        return names.stream().limit(MOST_LISTED).collect(joining(", "))
                + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
    }
}
