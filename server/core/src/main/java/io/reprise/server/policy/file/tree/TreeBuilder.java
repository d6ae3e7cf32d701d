package io.reprise.server.policy.file.tree;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds a tree from either parser's events, within the limits on size and depth. */
final class TreeBuilder {
    static final int MOST_VALUES = 500_000;
    static final String MERGE_KEY = "<<";

    private final Deque<Open> open = new ArrayDeque<>();
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final List<Node> documents = new ArrayList<>();
    private final Origin origin;
    private long values;
    private long characters;

    TreeBuilder(Origin origin) {
        this.origin = origin;
    }

    void scalar(int line, @Nullable String text, @Nullable String anchor) {
        int length = text == null ? 0 : text.length();
        if (length > origin.longestValue) {
            throw refuse(line, "is longer than " + origin.longestValue + " characters");
        }
        if (text != null && text.codePoints().anyMatch(each -> Character.getType(each) == Character.SURROGATE)) {
            throw refuse(line, "has half of a surrogate pair, which is not a character");
        }
        Node node = new Node.Scalar(line, text);
        if (anchor != null) {
            anchors.put(anchor, new Anchored(node, 1, length, 0));
        }
        count(line, 1, length);
        add(line, node);
    }

    /** Says that the scalar just added is YAML's merge key, if it is a key. In quotes, or in JSON, it is only a name. */
    void markMergeKey() {
        Open parent = open.peekLast();
        if (parent != null && MERGE_KEY.equals(parent.key)) {
            parent.merges = true;
        }
    }

    void alias(int line, String anchor) {
        Anchored anchored = anchors.get(anchor);
        if (anchored == null) {
            throw refuse(
                    line,
                    "starts with *, which makes it an alias, but no anchor of its name is complete above it; if it is text, put it in quotes");
        }
        reach(line, anchored.depth);
        count(line, anchored.values, anchored.characters);
        add(line, anchored.node);
    }

    void startMapping(int line, @Nullable String anchor) {
        start(new Node.Mapping(line, new LinkedHashMap<>()), anchor);
    }

    void startSequence(int line, @Nullable String anchor) {
        start(new Node.Sequence(line, new ArrayList<>()), anchor);
    }

    private void start(Node node, @Nullable String anchor) {
        reach(node.line(), 1);
        open.addLast(new Open(node, anchor, values, characters));
        count(node.line(), 1, 0);
    }

    /** Notes that the collection being read holds something this deep, which an alias brings with it. */
    private void reach(int line, int depth) {
        if (open.size() + depth > origin.deepest) {
            throw new UnreadableException(line, "nesting is deeper than " + origin.deepest + " levels");
        }
        Open parent = open.peekLast();
        if (parent != null) {
            parent.depth = Math.max(parent.depth, depth + 1);
        }
    }

    void end() {
        Open ended = open.removeLast();
        reach(ended.node.line(), ended.depth);
        if (ended.merges && ended.node instanceof Node.Mapping mapping) {
            merge(mapping);
        }
        if (ended.anchor != null) {
            anchors.put(
                    ended.anchor,
                    new Anchored(
                            ended.node, values - ended.valuesBefore, characters - ended.charactersBefore, ended.depth));
        }
        add(ended.node.line(), ended.node);
    }

    List<Node> documents() {
        if (documents.isEmpty()) {
            throw new UnreadableException(null, "there is nothing to read: the text is empty");
        }
        return documents;
    }

    /** As YAML has it: a mapping's own keys win, then the earlier of those merged. */
    private void merge(Node.Mapping mapping) {
        Node.Member merged = Objects.requireNonNull(mapping.members().remove(MERGE_KEY));
        for (Node each : merged.value() instanceof Node.Sequence list ? list.items() : List.of(merged.value())) {
            if (!(each instanceof Node.Mapping source)) {
                throw refuse(merged.line(), "<< must be given an alias of a mapping, or a list of them");
            }
            source.members().forEach(mapping.members()::putIfAbsent);
        }
    }

    private void add(int line, Node node) {
        Open parent = open.peekLast();
        if (parent == null) {
            addDocument(node);
        } else if (parent.node instanceof Node.Sequence sequence) {
            sequence.items().add(node);
        } else if (parent.node instanceof Node.Mapping mapping) {
            addToMapping(parent, mapping, line, node);
        }
    }

    private void addDocument(Node node) {
        if (node.isNull()) {
            return;
        }
        if (origin == Origin.OURS && !documents.isEmpty()) {
            throw refuse(node.line(), "a second document starts here; join the two, or put each in a file of its own");
        }
        documents.add(node);
    }

    private void addToMapping(Open parent, Node.Mapping mapping, int line, Node node) {
        if (parent.key != null) {
            mapping.members().put(parent.key, new Node.Member(parent.keyLine, node));
            parent.key = null;
            return;
        }
        if (!(node instanceof Node.Scalar scalar) || scalar.text() == null) {
            throw refuse(line, "a key must be text; put it in quotes");
        }
        parent.key = scalar.text();
        parent.keyLine = line;
        Node.Member earlier = mapping.members().get(scalar.text());
        if (earlier != null) {
            throw refuse(line, "is already written on line " + earlier.line() + "; keep one of the two");
        }
    }

    private void count(int line, long moreValues, long moreCharacters) {
        values += moreValues;
        characters += moreCharacters;
        if (values > MOST_VALUES || characters > Parser.LARGEST) {
            throw new UnreadableException(
                    line,
                    "with its aliases expanded, the text has more than " + MOST_VALUES + " keys and values or "
                            + Parser.LARGEST_IN_WORDS + "; split it into several files");
        }
    }

    /** A refusal at the key being read. */
    UnreadableException refuse(int line, String cause) {
        return new UnreadableException(
                open.stream().map(each -> each.key).filter(Objects::nonNull).collect(joining(".")), line, cause);
    }

    private record Anchored(Node node, long values, long characters, int depth) {}

    private static final class Open {
        final Node node;
        final @Nullable String anchor;
        final long valuesBefore;
        final long charactersBefore;

        @Nullable
        String key;

        int keyLine;
        int depth = 1;
        boolean merges;

        Open(Node node, @Nullable String anchor, long valuesBefore, long charactersBefore) {
            this.node = node;
            this.anchor = anchor;
            this.valuesBefore = valuesBefore;
            this.charactersBefore = charactersBefore;
        }
    }
}
