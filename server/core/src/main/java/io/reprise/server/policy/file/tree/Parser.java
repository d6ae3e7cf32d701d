package io.reprise.server.policy.file.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Turns YAML or JSON into a tree. Messages never quote a line, which might hold a receiver's secret. */
public final class Parser {
    public static final int LARGEST = 8 << 20;
    static final String LARGEST_IN_WORDS = "8 MiB";

    /** SnakeYAML takes quadratic time over one line. */
    static final int LONGEST_YAML_LINE = 100_000;

    /** JSON has its own parser because YAML refuses some of it, such as indentation by tabs. */
    private static final Pattern JSON_START =
            Pattern.compile("(?:\\s++|(?://|#)[^\\n]*+|/\\*(?s:.*?)\\*/|\\[)*+\\{\\s*+[\"/]");

    private static final Pattern PASTED =
            Pattern.compile("^[“”„‘’\\xA0\\x{3000}]|[\\xA0\\x{3000}]$|[\\x{200B}\\x{2060}\\x{FEFF}]");

    /** The tags that leave a value meaning what it says, as {@code !!binary} does not. */
    private static final Pattern PLAIN_TAG =
            Pattern.compile(Pattern.quote(Tag.PREFIX) + "(str|int|float|bool|null|timestamp|merge|map|seq)");

    private static final Set<String> YAML_NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private Parser() {}

    /** The one document of a text written for Reprise. Throws an {@link UnreadableException}, as all of these do. */
    public static Node parse(byte[] bytes) {
        return read(bytes, Origin.OURS).get(0);
    }

    /** Every document, and at least one, of another system's file. Tags are passed over, as are empty documents. */
    public static List<Node> parseForeign(byte[] bytes) {
        return read(bytes, Origin.FOREIGN);
    }

    private static List<Node> read(byte[] bytes, Origin origin) {
        String text = decode(bytes);
        return JSON_START.matcher(text).lookingAt() ? json(text, origin) : yaml(text, origin);
    }

    /** The text of a file that is within the limit on size, without its byte order mark. */
    public static String decode(byte[] bytes) {
        if (bytes.length > LARGEST) {
            throw new UnreadableException(
                    null, "the text is larger than " + LARGEST_IN_WORDS + "; split it into several files");
        }
        StringWriter decoded = new StringWriter();
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.transferTo(decoded);
        } catch (IOException e) {
            throw new UnreadableException(null, "the text is not UTF-8; save it as UTF-8");
        }
        return decoded.toString();
    }

    private static List<Node> json(String text, Origin origin) {
        TreeBuilder tree = new TreeBuilder(origin);
        try (JsonParser parser = JSON.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                int line = parser.currentTokenLocation().getLineNr();
                switch (token) {
                    case START_OBJECT -> tree.startMapping(line, null);
                    case START_ARRAY -> tree.startSequence(line, null);
                    case END_OBJECT, END_ARRAY -> tree.end();
                    case VALUE_NULL -> tree.scalar(line, null, null);
                    default -> tree.scalar(line, parser.getText(), null);
                }
            }
        } catch (JsonProcessingException e) {
            // What is cut off is advice on configuring Jackson, and the token it could not read.
            String cause = e.getOriginalMessage()
                    .split(" \\(start marker| \\(for | \\(consider |: enable|, from `", 2)[0]
                    .replaceFirst(" token '.*?':", " token:");
            throw new UnreadableException(
                    e.getLocation() == null
                            ? null
                            : Integer.valueOf(e.getLocation().getLineNr()),
                    "this is not valid JSON: " + cause);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tree.documents();
    }

    private static List<Node> yaml(String text, Origin origin) {
        requireYamlLines(text);
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(LARGEST);
        TreeBuilder tree = new TreeBuilder(origin);
        StreamReader reader = new StreamReader(text);
        try {
            ParserImpl parser = new ParserImpl(reader, options);
            for (Event event = parser.getEvent(); !event.is(Event.ID.StreamEnd); event = parser.getEvent()) {
                add(event, tree, origin);
            }
        } catch (MarkedYAMLException e) {
            int line = e.getProblemMark().getLine() + 1;
            boolean begunEarlier =
                    e.getContextMark() != null && e.getContextMark().getLine() + 1 != line;
            throw new UnreadableException(
                    line,
                    "this is not valid YAML: " + problem(e)
                            + (begunEarlier
                                    ? ", " + e.getContext() + " from line "
                                            + (e.getContextMark().getLine() + 1)
                                    : "")
                            + "; check the indentation, quotes and brackets"
                            + (text.indexOf('\u00a0') < 0
                                    ? ""
                                    : ", and replace the non-breaking spaces in the text with plain ones"));
        } catch (IllegalArgumentException e) {
            throw new UnreadableException(
                    reader.getLine() + 1,
                    "this is not valid YAML: a backslash begins a broken escape; write it twice, or use single quotes");
        } catch (YAMLException e) {
            throw new UnreadableException(reader.getLine() + 1, "this is not valid YAML: " + e.getMessage());
        }
        return tree.documents();
    }

    /** SnakeYAML takes every character that cannot begin a value for indentation. */
    private static String problem(MarkedYAMLException e) {
        return e.getProblem()
                .replaceFirst(".*\\(TAB\\).*", "it has a tab where only spaces may stand")
                .replaceFirst(
                        "found character ('.') that cannot start any token.*",
                        "a value that begins with $1 must be in quotes");
    }

    private static void requireYamlLines(String text) {
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next();
            if (line.length() > LONGEST_YAML_LINE) {
                throw new UnreadableException(number, "the line is longer than " + LONGEST_YAML_LINE + " characters");
            }
            if (!StreamReader.isPrintable(line)) {
                throw new UnreadableException(
                        number, "the line has a control character; save the file as plain UTF-8 text");
            }
        }
    }

    /** Word processors and chat tools put in these characters, which YAML would take as part of a name. */
    public static boolean looksPasted(String value) {
        return PASTED.matcher(value).find();
    }

    private static void add(Event event, TreeBuilder tree, Origin origin) {
        int line = event.getStartMark().getLine() + 1;
        String tag = event instanceof ScalarEvent scalar
                ? scalar.getTag()
                : event instanceof CollectionStartEvent start ? start.getTag() : null;
        if (origin == Origin.OURS && tag != null && !PLAIN_TAG.matcher(tag).matches()) {
            throw tree.refuse(
                    line,
                    "starts with !, which makes it a tag, and tags are not supported; if it is text, put it in quotes");
        }
        if (event instanceof ScalarEvent scalar) {
            String value = scalar.getValue();
            if (origin == Origin.OURS && scalar.isPlain() && looksPasted(value)) {
                throw tree.refuse(
                        line,
                        "has a curly quote, or a non-breaking or invisible space; type it again with straight quotes and plain spaces");
            }
            tree.scalar(line, scalar.isPlain() && YAML_NULLS.contains(value) ? null : value, scalar.getAnchor());
            if (scalar.isPlain() && value.equals(TreeBuilder.MERGE_KEY)) {
                tree.markMergeKey();
            }
        } else if (event instanceof AliasEvent alias) {
            tree.alias(line, alias.getAnchor());
        } else if (event instanceof MappingStartEvent start) {
            tree.startMapping(line, start.getAnchor());
        } else if (event instanceof SequenceStartEvent start) {
            tree.startSequence(line, start.getAnchor());
        } else if (event instanceof CollectionEndEvent) {
            tree.end();
        }
    }
}
