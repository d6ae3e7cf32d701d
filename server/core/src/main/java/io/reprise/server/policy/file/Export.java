package io.reprise.server.policy.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.reprise.policy.Conditions;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.file.tree.Parser;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Receiver;
import io.reprise.server.policy.model.Timeout;
import io.reprise.server.policy.model.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;

/** Writes entries in the form that {@link Document} reads back unchanged. No receiver's URL or secret gets out. */
public final class Export {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Export() {}

    /** A policy file of every stored entry. */
    public static String file(Catalog catalog) {
        Map<String, Object> sections = new LinkedHashMap<>();
        for (Kind kind : Kind.values()) {
            if (kind == Kind.SERVICE || !catalog.all(kind).isEmpty()) {
                sections.put(kind.section(), plain(catalog.all(kind)));
            }
        }
        return dump(sections);
    }

    public static String yaml(Entry entry) {
        return dump(plain(entry));
    }

    public static String json(Entry entry) {
        return tree(entry).toString();
    }

    public static JsonNode tree(Entry entry) {
        return JSON.valueToTree(plain(entry));
    }

    private static String dump(Object plain) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setDereferenceAliases(true);
        Representer representer = new Representer(options) {
            @Override
            protected org.yaml.snakeyaml.nodes.Node representScalar(
                    Tag tag, String value, DumperOptions.ScalarStyle style) {
                return super.representScalar(
                        tag, value, Parser.looksPasted(value) ? DumperOptions.ScalarStyle.DOUBLE_QUOTED : style);
            }

            /** One key a line suits diffs; lists are short and read best on one line. */
            @Override
            protected org.yaml.snakeyaml.nodes.Node representMapping(
                    Tag tag, Map<?, ?> mapping, DumperOptions.FlowStyle style) {
                return super.representMapping(tag, mapping, DumperOptions.FlowStyle.BLOCK);
            }
        };
        return new Yaml(representer, options).dump(plain);
    }

    private static Object plain(Object value) {
        if (value instanceof Conditions conditions) {
            return plain(conditions.names());
        }
        if (value instanceof List<?> list) {
            return list.stream().map(Export::plain).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> byName = new LinkedHashMap<>();
            map.forEach((name, each) -> byName.put(name, plain(each)));
            return byName;
        }
        if (value instanceof Record && !(value instanceof Timeout)) {
            Map<String, Object> written = new LinkedHashMap<>();
            addParts(value instanceof Receiver receiver ? receiver.withoutSecrets() : value, written);
            return written;
        }
        return value instanceof Number || value instanceof Boolean ? value : Words.show(value);
    }

    private static void addParts(Object holder, Map<String, Object> written) {
        for (Shape.Part part : Shape.of(holder.getClass()).parts()) {
            Object value = part.of(holder);
            if (value != null && part.inlined() != null) {
                addParts(value, written);
            } else if (value != null) {
                written.put(part.key(), plain(value));
            }
        }
    }
}
