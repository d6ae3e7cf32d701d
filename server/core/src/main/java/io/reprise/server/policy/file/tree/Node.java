package io.reprise.server.policy.file.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parsed YAML or JSON. Scalars stay text until their key says what they mean, so {@code no} can be a name. */
public sealed interface Node {
    int line();

    /** Its text is null where nothing, or null, is written. */
    record Scalar(int line, @Nullable String text) implements Node {}

    record Sequence(int line, List<Node> items) implements Node {}

    record Mapping(int line, Map<String, Member> members) implements Node {}

    /** A mapping's value, with the line of its key. */
    record Member(int line, Node value) {}

    default boolean isNull() {
        return this instanceof Scalar scalar && scalar.text() == null;
    }
}
