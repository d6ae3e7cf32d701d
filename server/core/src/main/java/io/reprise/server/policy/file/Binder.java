package io.reprise.server.policy.file;

import io.reprise.policy.Conditions;
import io.reprise.policy.InvalidPolicyException;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.file.tree.Node;
import io.reprise.server.policy.model.BreakerSettings;
import io.reprise.server.policy.model.Receiver;
import io.reprise.server.policy.model.Timeout;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the model's records from a tree. A value that it refuses is left out, so one pass finds every slip. */
final class Binder {
    private final List<Refusal> refusals = new ArrayList<>();
    private final Map<String, Integer> lines = new HashMap<>();

    List<Refusal> refusals() {
        return refusals;
    }

    /** The line of every key read, by its path. */
    Map<String, Integer> lines() {
        return lines;
    }

    /** Reads a value that must be there: a name with nothing after it is a record with nothing written. */
    @Nullable
    Object readNamed(Type type, String path, Node.Member member) {
        lines.put(path, member.line());
        Node node = member.value().isNull() ? new Node.Mapping(member.line(), Map.of()) : member.value();
        return read(type, path, member.line(), node);
    }

    Map<String, Node.Member> members(String path, int line, Node node) {
        if (node instanceof Node.Mapping mapping) {
            return mapping.members();
        }
        if (!node.isNull()) {
            refuse(path, line, notAMapping(node));
        }
        return Map.of();
    }

    private static String notAMapping(Node node) {
        return node instanceof Node.Sequence
                ? "must be a mapping of 'key: value' lines, not a list; remove the dashes or brackets"
                : "must be a mapping of 'key: value' lines, not a single value; check the indentation, and that a space follows each colon";
    }

    void refuse(String path, int line, String cause) {
        if (refusals.size() < Refusal.MOST) {
            refusals.add(new Refusal(path, line, cause, false));
        }
    }

    private @Nullable Object read(Type type, String path, int line, Node node) {
        try {
            return type instanceof ParameterizedType generic
                    ? readCollection(generic, path, line, node)
                    : readValue((Class<?>) type, path, line, node);
        } catch (IllegalArgumentException e) {
            refuse(
                    path,
                    line,
                    e instanceof InvalidPolicyException invalid ? invalid.problem() : String.valueOf(e.getMessage()));
            return null;
        }
    }

    private Object readCollection(ParameterizedType type, String path, int line, Node node) {
        Type[] arguments = type.getActualTypeArguments();
        if (type.getRawType() == List.class) {
            return items(node).stream()
                    .map(item -> Scalars.read((Class<?>) arguments[0], item))
                    .toList();
        }
        Map<String, Object> byName = new HashMap<>();
        members(path, line, node).forEach((name, member) -> {
            Object value = readNamed(arguments[1], path + "." + name, member);
            if (value != null) {
                byName.put(name, value);
            }
        });
        return byName;
    }

    private @Nullable Object readValue(Class<?> type, String path, int line, Node node) {
        if (type == Conditions.class) {
            return Conditions.parse(path, items(node));
        }
        if (type == BreakerSettings.class && node instanceof Node.Scalar) {
            return BreakerSettings.switched(Scalars.flag(text(node)));
        }
        if (!type.isRecord() || type == Timeout.class) {
            return Scalars.read(type, text(node));
        }
        if (!(node instanceof Node.Mapping mapping)) {
            throw new IllegalArgumentException(notAMapping(node));
        }
        Shape shape = Shape.of(type);
        mapping.members().forEach((key, member) -> {
            if (!shape.keys().contains(key) && refusals.size() < Refusal.MOST) {
                // A slip of punctuation can make a key of a password.
                String shown = type == Receiver.class ? "(not shown, in case it is a secret)" : key;
                refuse(path + "." + shown, member.line(), UnknownKeys.cause(key, shape));
            }
        });
        return readRecord(shape, path, line, mapping);
    }

    private @Nullable Object readRecord(Shape shape, String path, int line, Node.Mapping mapping) {
        List<@Nullable Object> values = new ArrayList<>();
        boolean complete = true;
        for (Shape.Part part : shape.parts()) {
            Node.Member member = mapping.members().get(part.key());
            Shape inlined = part.inlined();
            Object value = null;
            if (inlined != null) {
                value = readRecord(inlined, path, line, mapping);
            } else if (member != null && !member.value().isNull()) {
                value = readNamed(part.type(), path + "." + part.key(), member);
            } else if (part.required()) {
                refuse(path + "." + part.key(), line, "is required");
            }
            complete &= value != null || !part.required();
            values.add(value);
        }
        return complete ? shape.create(values.toArray()) : null;
    }

    /** A single value stands for a list of one. */
    private static List<String> items(Node node) {
        List<Node> items = node instanceof Node.Sequence sequence ? sequence.items() : List.of(node);
        if (!items.stream().allMatch(item -> item instanceof Node.Scalar && !item.isNull())) {
            throw new IllegalArgumentException("must be a list of single values, none of them empty");
        }
        return items.stream().map(Binder::text).toList();
    }

    private static String text(Node node) {
        if (node instanceof Node.Scalar scalar && scalar.text() != null) {
            return scalar.text();
        }
        throw new IllegalArgumentException("must be a single value, not a list or a mapping");
    }
}
