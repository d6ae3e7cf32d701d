package io.reprise.server.policy.change;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.Receiver;
import io.reprise.server.policy.model.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Compares entries value by value. A value's key is its path with a line feed before each step, since a name may hold
 * dots but no control character.
 */
public final class Fields {
    static final String STEP = "\n";

    /** The key of the entry itself. */
    static final String ENTRY = "";

    static final String HIDDEN = "(hidden)";

    /** The value of an entry, route or operation itself, which means something even with no fields. */
    private static final String PRESENT = "{}";

    private static final ObjectMapper JSON = new ObjectMapper();

    private Fields() {}

    /** The values that differ, by path. */
    public static List<FieldChange> between(@Nullable Entry before, @Nullable Entry after) {
        return shown(changes(before, after));
    }

    /** Leaves out a route or operation whose own fields already tell that it comes or goes. */
    static List<FieldChange> shown(NavigableMap<String, FieldChange> changes) {
        return changes.entrySet().stream()
                .filter(each -> !each.getKey().equals(ENTRY)
                        && !requireNonNullElse(changes.higherKey(each.getKey()), "")
                                .startsWith(each.getKey() + STEP))
                .map(Map.Entry::getValue)
                .toList();
    }

    static NavigableMap<String, FieldChange> changes(@Nullable Entry before, @Nullable Entry after) {
        NavigableMap<String, FieldChange> changes = new TreeMap<>();
        compare(values(before), values(after), value -> value, changes);
        compare(secrets(before), secrets(after), value -> HIDDEN, changes);
        return changes;
    }

    private static void compare(
            Map<String, String> before,
            Map<String, String> after,
            UnaryOperator<String> show,
            Map<String, FieldChange> changes) {
        for (Map<String, String> side : List.of(before, after)) {
            for (String key : side.keySet()) {
                String old = before.get(key);
                String next = after.get(key);
                if (!Objects.equals(old, next)) {
                    changes.put(
                            key,
                            new FieldChange(
                                    dotted(key),
                                    old == null ? null : show.apply(old),
                                    next == null ? null : show.apply(next)));
                }
            }
        }
    }

    /** Whatever a receiver has that an export leaves out. */
    private static Map<String, String> secrets(@Nullable Entry entry) {
        Map<String, String> secrets = new HashMap<>();
        if (entry instanceof Receiver receiver) {
            JsonNode open = JSON.valueToTree(receiver.withoutSecrets());
            JsonNode whole = JSON.valueToTree(receiver);
            whole.propertyStream()
                    .filter(member -> !member.getValue().equals(open.get(member.getKey())))
                    .forEach(member -> secrets.put(STEP + member.getKey(), text(member.getValue())));
        }
        return secrets;
    }

    static String dotted(String key) {
        return key.isEmpty() ? key : key.substring(1).replace(STEP, ".");
    }

    private static Map<String, String> values(@Nullable Entry entry) {
        Map<String, String> values = new HashMap<>();
        if (entry != null) {
            add(values, ENTRY, Export.tree(entry), true);
        }
        return values;
    }

    private static void add(Map<String, String> values, String key, JsonNode node, boolean named) {
        if (!node.isObject()) {
            values.put(key, text(node));
            return;
        }
        if (named) {
            values.put(key, PRESENT);
        }
        boolean holdsNames = !named && (key.endsWith(STEP + "calls") || key.endsWith(STEP + "operations"));
        node.properties().forEach(member -> add(values, key + STEP + member.getKey(), member.getValue(), holdsNames));
    }

    private static String text(JsonNode value) {
        if (value.isDouble()) {
            return Words.show(value.doubleValue());
        }
        return value.isArray()
                ? value.valueStream().map(Fields::text).collect(joining(", ", "[", "]"))
                : value.asText();
    }
}
