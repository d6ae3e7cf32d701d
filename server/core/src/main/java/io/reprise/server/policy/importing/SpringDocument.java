package io.reprise.server.policy.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.Hints;
import io.reprise.server.policy.file.tree.Node;
import io.reprise.server.policy.file.tree.Parser;
import io.reprise.server.policy.file.tree.UnreadableException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One document of a Spring YAML or properties file, as flat properties. */
final class SpringDocument {
    static final String ROOT = "resilience4j";

    /** A line that is a property and could not be YAML. */
    private static final Pattern PROPERTY =
            Pattern.compile("(?m)^[\\w.\\[\\]-]++\\h*+=|^resilience4j\\.[^\\s:=]++(?::[^\\s]|\\h++[^\\s:])");

    private static final Pattern INDENTED_PROPERTY = Pattern.compile("(?:\\s++|[#!].*+)*+[^\\s:=]++\\h*+=");
    /** What Maven fills in before Spring sees the file, such as {@code @project.version@}. YAML cannot start a value so. */
    private static final Pattern BUILD_TOKEN = Pattern.compile("([:-]\\h{1,40})@([\\w.-]++)@");

    private static final Pattern SEGMENT = Pattern.compile("\\[([^\\]]*)]|[^.\\[]+");
    private static final Pattern INDEXED = Pattern.compile("(.*)\\[\\d+]");
    private static final int LONGEST_KEY = 1000;

    private final Map<String, Property> properties = new LinkedHashMap<>();
    private final Map<String, List<Node>> lists = new HashMap<>();
    private final Source source;

    /** A key as it is written, and its value. */
    record Property(String key, Node value) {
        List<String> segments() {
            return SpringDocument.segments(key);
        }
    }

    private SpringDocument(Source source) {
        this.source = source;
    }

    /** The documents of a file, or of the files in its ConfigMaps. */
    static List<SpringDocument> read(byte[] file, Source source) {
        return read(file, source, true);
    }

    private static List<SpringDocument> read(byte[] file, Source source, boolean outermost) {
        String text = Parser.decode(file);
        if (PROPERTY.matcher(text).find() || INDENTED_PROPERTY.matcher(text).lookingAt()) {
            return ofProperties(text, source);
        }
        List<Value> objects = Manifests.objects(
                BUILD_TOKEN.matcher(text).replaceAll("$1\\${$2}").getBytes(UTF_8));
        List<SpringDocument> documents = new ArrayList<>();
        for (Value object : objects) {
            SpringDocument document = new SpringDocument(source);
            boolean configMap = Manifests.kind(object).equals("ConfigMap");
            document.flatten("", configMap ? object.get("data").node() : object.node());
            documents.add(document);
        }
        List<byte[]> embedded = outermost ? Manifests.embedded(objects, Pattern.compile(ROOT + "[.:]")) : List.of();
        if (embedded.size() > 1) {
            source.note("The ConfigMaps hold " + embedded.size() + " files with Resilience4j settings. They were read"
                    + " as one application's, the later winning; if they are not, import each alone.");
        }
        embedded.forEach(inner -> documents.addAll(read(inner, source, false)));
        return documents;
    }

    private static List<SpringDocument> ofProperties(String text, Source source) {
        List<SpringDocument> documents = new ArrayList<>(List.of(new SpringDocument(source)));
        List<String> lines = text.lines().toList();
        int next = 0;
        while (next < lines.size()) {
            int start = next++;
            String first = lines.get(start).strip();
            if (first.equals("#---") || first.equals("!---")) {
                documents.add(new SpringDocument(source));
            } else if (!first.isEmpty() && !first.startsWith("#") && !first.startsWith("!")) {
                while (next < lines.size() && continues(lines.get(next - 1))) {
                    next++;
                }
                documents.get(documents.size() - 1).load(String.join("\n", lines.subList(start, next)), start + 1);
            }
        }
        return documents;
    }

    private static boolean continues(String line) {
        int end = line.length();
        while (end > 0 && line.charAt(end - 1) == '\\') {
            end--;
        }
        return (line.length() - end) % 2 == 1;
    }

    /** Loads one property at a time, since {@link Properties} keeps neither order nor lines. */
    private void load(String property, int line) {
        Properties one = new Properties();
        try {
            one.load(new StringReader(property));
        } catch (IOException | IllegalArgumentException e) {
            throw new UnreadableException(line, "a backslash and u must be followed by four hex digits");
        }
        one.stringPropertyNames().forEach(key -> flatten(key, new Node.Scalar(line, one.getProperty(key))));
    }

    private void flatten(String key, Node node) {
        if (key.length() > LONGEST_KEY) {
            throw new UnreadableException(node.line(), "the key is longer than " + LONGEST_KEY + " characters");
        }
        Matcher indexed = INDEXED.matcher(key);
        if (node instanceof Node.Mapping mapping && !mapping.members().isEmpty()) {
            mapping.members()
                    .forEach((name, member) -> flatten(key.isEmpty() ? name : key + "." + name, member.value()));
        } else if (indexed.matches()) {
            List<Node> items = lists.computeIfAbsent(canonical(indexed.group(1)), first -> new ArrayList<>());
            items.add(node);
            if (items.size() == 1) {
                put(indexed.group(1), new Node.Sequence(node.line(), items));
            }
        } else {
            put(key, node);
        }
    }

    private void put(String key, Node value) {
        String canonical = canonical(key);
        Property earlier = properties.put(canonical, new Property(key, value));
        if (earlier == null || !canonical.startsWith(ROOT + ".") || sameText(earlier.value(), value)) {
            return;
        }
        if (!earlier.key().equals(key)) {
            throw new UnreadableException(
                    key,
                    value.line(),
                    "has another value on line " + earlier.value().line() + "; keep one of the two");
        }
        source.note(key + " is written on lines " + earlier.value().line() + " and " + value.line()
                + "; the later one counts.");
    }

    private static boolean sameText(Node one, Node other) {
        return one instanceof Node.Scalar a && other instanceof Node.Scalar b && Objects.equals(a.text(), b.text());
    }

    private static List<String> segments(String key) {
        return SEGMENT.matcher(key)
                .results()
                .map(each -> requireNonNullElse(each.group(1), each.group()))
                .toList();
    }

    /** The form in which all of Spring's spellings of a key are equal. */
    static String canonical(String key) {
        return Hints.bare(String.join(".", segments(key)));
    }

    /** By canonical key. */
    Map<String, Property> properties() {
        return properties;
    }

    Value get(String key) {
        Property property = properties.get(canonical(key));
        return new Value(key, property == null ? new Node.Scalar(1, null) : property.value());
    }
}
