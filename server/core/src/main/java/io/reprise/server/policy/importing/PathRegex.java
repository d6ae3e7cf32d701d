package io.reprise.server.policy.importing;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a proxy's regular expression for a path into the wildcards of a match, where that is close. */
final class PathRegex {
    /** A class of characters that cannot hold a slash, repeated. */
    private static final String RUN =
            "(?:\\[\\^\\\\?/]|\\\\[dw]|\\[(?:\\w-\\w|\\w|\\\\[dw.-]|\\.(?!-.)|-(?=])){1,70}+])(?:[+*]|\\{\\d+(?:,\\d*)?})";

    private static final Pattern PART = Pattern.compile("\\G(?:(?<literal>[\\w/-])|\\\\(?<escaped>[./-])"
            + "|(?<text>" + RUN + "|\\(" + RUN + "\\))"
            + "|(?<=/)(?<segments>\\.[*+]|\\(\\.[*+]\\))(?=\\\\?/))");

    /** What may end it: a final slash, anything, or anything below. */
    private static final Pattern ENDING =
            Pattern.compile("(?:/\\?|(?<anything>\\.\\*|\\(\\.\\*\\))|(?<below>\\(/\\.\\*\\)\\?))?\\$?$");

    private PathRegex() {}

    /** Null if it has anything else, such as alternatives. */
    static RouteTable.@Nullable Requests read(String regex) {
        String whole = regex.replaceFirst("^\\^", "").replace("\\/?", "/?");
        Matcher ending = ENDING.matcher(whole);
        String body = ending.find() ? whole.substring(0, ending.start()) : whole;
        StringBuilder path = new StringBuilder();
        Matcher part = PART.matcher(body);
        int end = 0;
        while (part.find()) {
            if (part.group("text") != null) {
                path.append(path.toString().endsWith("*") ? "" : "*");
            } else {
                path.append(part.group("segments") != null ? "**" : part.group().replace("\\", ""));
            }
            end = part.end();
        }
        if (end < body.length()) {
            return null;
        }
        boolean below = ending.group("below") != null;
        boolean prefix = below || ending.group("anything") != null;
        return path.indexOf("*") < 0
                ? RouteTable.Requests.of(path + (below ? "/" : ""), prefix)
                : new RouteTable.Requests(null, path + (below ? "/" : ""), prefix, true);
    }
}
