package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.Hints;
import io.reprise.server.policy.file.tree.Node;
import io.reprise.server.policy.file.tree.UnreadableException;
import io.reprise.server.policy.model.Durations;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A part of another system's file, which may be absent. Keys match in camel, snake or kebab case. A value of the wrong
 * kind is refused with its key and line.
 */
final class Value {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(?!0\\d\\d)(\\d{1,15}(\\.\\d{0,20})?|\\.\\d{1,20})([eE][+-]?\\d)?");
    private static final Pattern SECONDS = Pattern.compile("(\\d{1,12}(\\.\\d{1,9})?|\\.\\d{1,9})s");
    private static final int LONGEST_TEXT = 4096;
    /** Of keys or words. Many rules may share one mapping or list, and each reads the whole of it. */
    private static final int MOST_PARTS = 500;

    private static final int LONGEST_QUOTE = 60;

    private final String key;
    private final Node node;
    private final Set<String> asked = new HashSet<>();

    /** The key is what a refusal calls it. */
    Value(String key, Node node) {
        this.key = key;
        this.node = node;
    }

    Node node() {
        return node;
    }

    int line() {
        return node.line();
    }

    boolean isPresent() {
        return !node.isNull();
    }

    boolean isMapping() {
        return node instanceof Node.Mapping;
    }

    boolean isList() {
        return node instanceof Node.Sequence;
    }

    /** Whether this is a mapping with a value under the key. */
    boolean has(String name) {
        return isMapping() && get(name).isPresent();
    }

    Value get(String name) {
        String bare = Hints.bare(name);
        asked.add(bare);
        List<Value> found = written().entrySet().stream()
                .filter(each -> Hints.bare(each.getKey()).equals(bare))
                .map(each -> new Value(each.getKey(), each.getValue().value()))
                .toList();
        if (found.size() > 1) {
            throw found.get(1).refuse("is also written as " + found.get(0).key + "; keep one of the two");
        }
        return found.isEmpty() ? new Value(name, new Node.Scalar(line(), null)) : found.get(0);
    }

    Map<String, Value> members() {
        Map<String, Value> members = new LinkedHashMap<>();
        written().forEach((name, member) -> members.put(name, new Value(name, member.value())));
        return members;
    }

    private Map<String, Node.Member> written() {
        if (node instanceof Node.Mapping mapping) {
            return mapping.members();
        }
        if (isPresent()) {
            throw refuse("must hold keys and values; check the indentation");
        }
        return Map.of();
    }

    /** Marks keys as dealt with. */
    void pass(String... names) {
        Arrays.stream(names).map(Hints::bare).forEach(asked::add);
    }

    /** The keys that nothing has asked for. */
    List<String> unread() {
        if (written().size() > MOST_PARTS) {
            throw refuse("has more than " + MOST_PARTS + " keys");
        }
        return written().keySet().stream()
                .filter(name -> !asked.contains(Hints.bare(name)))
                .toList();
    }

    /** A single value stands for a list of one. */
    List<Value> items() {
        if (node instanceof Node.Sequence sequence) {
            return sequence.items().stream().map(item -> new Value(key, item)).toList();
        }
        return isPresent() ? List.of(this) : List.of();
    }

    /** The items of a list, or of text with commas between them. */
    List<String> words() {
        List<String> words = items().stream()
                .flatMap(item -> Arrays.stream(item.text("").split(",")))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.size() > MOST_PARTS) {
            throw refuse("lists more than " + MOST_PARTS + " values");
        }
        return words;
    }

    String text(String otherwise) {
        return requireNonNullElse(text(), otherwise);
    }

    /** Null if it is absent or blank. */
    @Nullable
    String text() {
        if (!(node instanceof Node.Scalar scalar)) {
            throw refuse("must be a single value");
        }
        String text = scalar.text();
        if (text == null || text.isBlank()) {
            return null;
        }
        if (text.length() > LONGEST_TEXT) {
            throw refuse("is longer than " + LONGEST_TEXT + " characters");
        }
        if (text.contains("{{")) {
            throw refuse(Manifests.TEMPLATE);
        }
        return text.strip();
    }

    @Nullable
    Double number() {
        String text = text();
        if (text != null && !NUMBER.matcher(text).matches()) {
            throw misread(text, "must be a number, with a point for any decimals");
        }
        return text == null ? null : Double.valueOf(text);
    }

    @Nullable
    Integer count(int least) {
        Double number = number();
        if (number != null && (number != Math.rint(number) || number < least || number > Integer.MAX_VALUE)) {
            throw misread(text(""), "must be a whole number, at least " + least);
        }
        return number == null ? null : Integer.valueOf(number.intValue());
    }

    boolean isTrue() {
        return switch (text("false").toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw misread(text(""), "must be true or false");
        };
    }

    /** As Protocol Buffers and Go write it. A part of a millisecond counts as a whole one. */
    @Nullable
    Duration duration() {
        if (isMapping()) {
            int nanos = requireNonNullElse(get("nanos").count(0), 0);
            int seconds = requireNonNullElse(get("seconds").count(0), 0);
            if (!unread().isEmpty()) {
                throw refuse("must be one duration, such as 0.25s");
            }
            return Duration.ofSeconds(seconds).plusMillis((nanos + 999_999L) / 1_000_000);
        }
        String text = text();
        if (text == null) {
            return null;
        }
        Matcher seconds = SECONDS.matcher(text);
        if (seconds.matches()) {
            return Duration.ofMillis(new BigDecimal(seconds.group(1))
                    .movePointRight(3)
                    .setScale(0, RoundingMode.CEILING)
                    .longValue());
        }
        try {
            return Durations.parse(text);
        } catch (IllegalArgumentException e) {
            throw misread(text, String.valueOf(e.getMessage()));
        }
    }

    /** As Spring writes it: a bare number is milliseconds. */
    @Nullable
    Duration springDuration() {
        String text = text("");
        return text.matches("\\d{1,15}") ? Duration.ofMillis(Long.parseLong(text)) : duration();
    }

    /** A duration where 0 means that there is no limit. */
    @Nullable
    Duration limit() {
        Duration limit = duration();
        return limit == null || limit.isZero() ? null : limit;
    }

    UnreadableException misread(String text, String rule) {
        String quoted = "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "' ";
        return refuse(quoted
                + (text.contains("${")
                        ? "has a placeholder that the file gives no value; write the value, or a default as in ${NAME:3}"
                        : rule));
    }

    UnreadableException refuse(String cause) {
        return new UnreadableException(key, line(), cause);
    }
}
