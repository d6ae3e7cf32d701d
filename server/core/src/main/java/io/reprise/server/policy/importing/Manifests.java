package io.reprise.server.policy.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.server.policy.file.tree.Node;
import io.reprise.server.policy.file.tree.Parser;
import io.reprise.server.policy.file.tree.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The documents of a file, with Kubernetes' wrappers taken off: lists, and files kept in a ConfigMap. */
final class Manifests {
    static final String TEMPLATE =
            "this is a template, with {{ }} in place of values; render it first, such as with helm template";

    private static final Pattern TEMPLATE_LINE = Pattern.compile("^[^#\"']*\\{\\{");

    /** Each is padded to its line in the outer file, so their number bounds the work. */
    private static final int MOST_EMBEDDED = 100;

    private Manifests() {}

    /** Opens those files of a ConfigMap in which the regular expression {@code wanted} is found. */
    static List<Value> read(byte[] file, String wanted) {
        List<Value> documents = objects(file);
        List<Value> all = new ArrayList<>(documents);
        embedded(documents, Pattern.compile(wanted)).forEach(inner -> all.addAll(objects(inner)));
        return all;
    }

    /** Every document, or its items if it is a list. */
    static List<Value> objects(byte[] file) {
        return parse(file).stream()
                .flatMap(document -> new Value("", document).items().stream())
                .flatMap(each -> each.has("items") && each.get("items").isList()
                        ? each.get("items").items().stream()
                        : Stream.of(each))
                .toList();
    }

    private static List<Node> parse(byte[] file) {
        try {
            return Parser.parseForeign(file);
        } catch (UnreadableException e) {
            List<String> lines = Parser.decode(file).lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                if (TEMPLATE_LINE.matcher(lines.get(i)).find()) {
                    throw new UnreadableException(i + 1, TEMPLATE);
                }
            }
            throw e;
        }
    }

    static String kind(Value object) {
        return object.isMapping() && object.get("kind").node() instanceof Node.Scalar
                ? object.get("kind").text("")
                : "";
    }

    /** The wanted files of the ConfigMaps among these, each after enough empty lines to keep its line numbers. */
    static List<byte[]> embedded(List<Value> objects, Pattern wanted) {
        List<byte[]> files = new ArrayList<>();
        long size = 0;
        for (Value object : objects) {
            if (!kind(object).equals("ConfigMap")) {
                continue;
            }
            for (Value data : object.get("data").members().values()) {
                String text = data.node() instanceof Node.Scalar scalar ? scalar.text() : null;
                if (text != null && wanted.matcher(text).find()) {
                    size += data.line() + (long) text.length();
                    if (files.size() == MOST_EMBEDDED || size > Parser.LARGEST) {
                        throw data.refuse("the ConfigMaps hold too many files to import at once; import them in parts");
                    }
                    files.add(("\n".repeat(data.line()) + text).getBytes(UTF_8));
                }
            }
        }
        return files;
    }
}
