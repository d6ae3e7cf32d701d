package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.Hints;
import io.reprise.server.policy.file.tree.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code configs} and {@code instances} of one of Resilience4j's modules, such as {@code retry}. */
final class Resilience4jModule {
    static final String DEFAULT = "default";

    private static final int LONGEST_CHAIN = 20;

    private final Map<String, Node.Mapping> configs = new LinkedHashMap<>();
    private final Map<String, Node.Mapping> instances = new LinkedHashMap<>();

    private final boolean ofBreakers;

    /** Breakers inherit by rules of their own. */
    Resilience4jModule(boolean ofBreakers) {
        this.ofBreakers = ofBreakers;
    }

    /** Takes a property whose key begins with the module's name. Returns false if it is in neither section. */
    boolean add(List<String> segments, Node value) {
        String section = segments.size() > 3 ? Hints.bare(segments.get(2)) : "";
        boolean setsName = segments.size() == 4
                && value instanceof Node.Scalar scalar
                && !requireNonNullElse(scalar.text(), "").isBlank();
        if (setsName || !Set.of("configs", "instances", "backends").contains(section)) {
            return false;
        }
        Node.Mapping entry = (section.equals("configs") ? configs : instances)
                .computeIfAbsent(segments.get(3), name -> new Node.Mapping(value.line(), new LinkedHashMap<>()));
        if (segments.size() > 4) {
            entry.members()
                    .put(String.join(".", segments.subList(4, segments.size())), new Node.Member(value.line(), value));
        }
        return true;
    }

    Set<String> instances() {
        return instances.keySet();
    }

    boolean hasDefault() {
        return configs.containsKey(DEFAULT);
    }

    /** Whether the default is all that code can be using, whatever names it gives. */
    boolean hasOnlyDefault() {
        return hasDefault() && instances.isEmpty();
    }

    /** What Resilience4j 2.4 reads for a name: its instance if it has one, then each config that this builds on. */
    Chain chain(String name) {
        List<Value> entries = new ArrayList<>();
        boolean instance = instances.containsKey(name);
        String current = instance ? name : DEFAULT;
        Node.Mapping entry = (instance ? instances : configs).get(current);
        while (entry != null) {
            Value value = new Value(current, entry);
            entries.add(value);
            Value base = value.get("baseConfig");
            String next = base.text();
            if (next != null && !configs.containsKey(next)) {
                throw base.misread(next, "is not under configs; " + Hints.choose(next, configs.keySet(), "configs"));
            }
            if (entries.size() > LONGEST_CHAIN) {
                throw base.refuse("leads in a circle, or through more than " + LONGEST_CHAIN + " configs");
            }
            if (next == null) {
                next = impliedBase(current, instance);
            }
            if (next == null) {
                break;
            }
            current = next;
            instance = false;
            entry = configs.get(current);
        }
        return new Chain(entries);
    }

    /** What an entry with no baseConfig builds on. */
    private @Nullable String impliedBase(String name, boolean instance) {
        if (!ofBreakers) {
            return name.equals(DEFAULT) ? null : DEFAULT;
        }
        if (!instance) {
            return null;
        }
        return configs.containsKey(name) ? name : DEFAULT;
    }

    /** Entries, each of which overrides those after it. */
    record Chain(List<Value> entries) {
        /** The first value under any of a setting's keys; within an entry, the earlier key wins. */
        Value get(String... keys) {
            entries.forEach(entry -> entry.pass(keys));
            return entries.stream()
                    .flatMap(entry -> Arrays.stream(keys).map(entry::get))
                    .filter(Value::isPresent)
                    .findFirst()
                    .orElseGet(() -> new Value(keys[0], new Node.Scalar(1, null)));
        }

        /** Those of the keys that are written. */
        List<String> written(String... keys) {
            return Arrays.stream(keys).filter(key -> get(key).isPresent()).toList();
        }

        /** Notes what nothing has asked for, and where Resilience4j 1 would read the entries otherwise. */
        void finish(SourceRule rule, String module) {
            if (entries.stream().limit(entries.size() - 1L).anyMatch(entry -> !entry.has("baseConfig"))) {
                rule.note("Its " + module
                        + " inherits a config that no baseConfig names, as in Resilience4j 2 but not 1.");
            }
            List<String> unread = entries.stream()
                    .flatMap(entry -> entry.unread().stream())
                    .distinct()
                    .toList();
            if (!unread.isEmpty()) {
                rule.note("Not carried over from its " + module + ": " + Source.list(unread) + ".");
            }
        }
    }
}
