package io.reprise.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The most attempts that one request can send a target. */
record Load(long attempts, String from, long pathAttempts, int hops, List<Hop> path, boolean exact) {
    /** Where the server stops counting. */
    private static final long MOST = 1_000_000_000_000_000L;

    /** With a plus if it may be higher. */
    String describe(long count) {
        return count >= MOST ? "10^15+" : String.format(Locale.ROOT, "%,d%s", count, exact ? "" : "+");
    }

    /** Such as "edge > a > b > leaf: (1+1+2) x 3". */
    String describePath() {
        StringBuilder names = new StringBuilder(hops > path.size() ? "... > " : "");
        String at = null;
        for (Hop hop : path) {
            if (!hop.caller.equals(at)) {
                names.append(at == null ? "" : ", ").append(hop.caller);
            }
            names.append(" > ").append(hop.target).append(hop.background ? " (background)" : "");
            at = hop.target;
        }
        return hops > path.size() ? names + " (" + hops + " hops)" : names + ": " + arithmetic();
    }

    /** Retries add up as far as marks reach, and multiply where they are dropped. */
    private String arithmetic() {
        List<String> factors = new ArrayList<>();
        List<Integer> added = new ArrayList<>();
        for (int i = 0; i < path.size(); i++) {
            added.add(path.get(i).retries);
            if (!path.get(i).marked || i == path.size() - 1) {
                factors.add(
                        added.size() == 1
                                ? String.valueOf(1 + added.get(0))
                                : added.stream().map(String::valueOf).collect(joining("+", "(1+", ")")));
                added.clear();
            }
        }
        return String.join(" x ", factors);
    }

    record Hop(String caller, String target, int retries, boolean marked, boolean background) {}
}
