package io.reprise.server.policy.file;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.reprise.policy.Conditions;
import io.reprise.policy.NetworkError;
import io.reprise.server.policy.model.BrakeMode;
import io.reprise.server.policy.model.Durations;
import io.reprise.server.policy.model.Timeout;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What {@link Scalars} reads, in JSON Schema. The usual spellings are listed for editors to offer. */
final class ValueSchemas {
    /** An escape or a class of characters, which stay as they are, or else a letter or hyphen. */
    private static final Pattern REGEX_PART = Pattern.compile("\\\\.|\\[[^]]*]|([a-zA-Z])|([-_])");

    private ValueSchemas() {}

    static ObjectNode of(Class<?> type) {
        if (type == String.class) {
            return typed("string", "number", "boolean");
        }
        if (type == Integer.class || type == int.class) {
            return anyOf(typed("integer"), text(Scalars.NUMBER.pattern()));
        }
        if (type == Double.class) {
            return anyOf(typed("number"), text(Scalars.NUMBER.pattern() + " *%?"));
        }
        if (type == Boolean.class) {
            return anyOf(typed("boolean"), text(String.join("|", new TreeSet<>(Scalars.FLAGS.keySet()))));
        }
        if (type == Duration.class) {
            ObjectNode duration = text(Durations.syntax())
                    .put("patternErrorMessage", "Write a duration with its unit, such as 200ms, 1.5s or 2m.");
            return anyOf(duration, JsonNodeFactory.instance.objectNode().put("const", 0));
        }
        if (type == Timeout.class) {
            return anyOf(of(Duration.class), words(List.of("none")));
        }
        if (type == Instant.class) {
            return text(Scalars.TIME.pattern());
        }
        ObjectNode words = words(Scalars.wordsOf(type));
        return type == BrakeMode.class
                ? anyOf(words, JsonNodeFactory.instance.objectNode().put("const", false))
                : words;
    }

    static ObjectNode condition() {
        List<String> words = new ArrayList<>(List.of("transient", "4xx", "5xx"));
        words.addAll(Scalars.wordsOf(NetworkError.class));
        words.addAll(new TreeSet<>(Conditions.GRPC_CODES));
        return anyOf(
                words(words),
                typed("integer").put("minimum", 400).put("maximum", 599),
                typed("string").put("pattern", "^([45]\\d\\d|\\S+\\.[^a-z.\\s]\\S*|\\S*(Exception|Error))$"));
    }

    private static ObjectNode words(List<String> words) {
        ObjectNode listed = JsonNodeFactory.instance.objectNode();
        words.forEach(listed.putArray("enum")::add);
        return anyOf(
                listed,
                text(String.join("|", words)).put("patternErrorMessage", "Write one of " + String.join(", ", words)));
    }

    /** A schema's patterns take no flags, so each letter is spelled in both cases. */
    private static ObjectNode text(String regex) {
        String anyCase = REGEX_PART.matcher(regex).replaceAll(part -> {
            String text = part.group();
            if (part.group(1) != null) {
                return "[" + text.toLowerCase(Locale.ROOT) + text.toUpperCase(Locale.ROOT) + "]";
            }
            return part.group(2) != null ? "[-_]" : "$0";
        });
        return typed("string").put("pattern", "^(" + anyCase + ")$");
    }

    static ObjectNode typed(String... types) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        Arrays.stream(types).forEach(schema.putArray("type")::add);
        return schema;
    }

    static ObjectNode anyOf(ObjectNode... choices) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        schema.putArray("anyOf").addAll(List.of(choices));
        return schema;
    }
}
