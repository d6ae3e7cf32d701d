package io.reprise.server.policy.importing;

import io.reprise.server.policy.file.tree.Node;
import io.reprise.server.policy.file.tree.UnreadableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The properties that a Spring application would see: active profiles laid over each other, placeholders filled. */
final class SpringProperties {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^${}:]*+)(?::([^${}]*+))?}");
    private static final int MOST_PLACEHOLDERS = 50;
    private static final int LONGEST_FILLED = 4096;

    private final Map<String, SpringDocument.Property> properties = new LinkedHashMap<>();
    private final Set<String> passedOver = new LinkedHashSet<>();
    private final Source source;

    SpringProperties(byte[] file, List<String> profiles, Source source) {
        this.source = source;
        List<SpringDocument> documents = SpringDocument.read(file, source);
        documents.stream().filter(each -> condition(each).isEmpty()).forEach(this::lay);
        Set<String> active = active(profiles);
        properties.clear();
        for (SpringDocument document : documents) {
            List<String> condition = condition(document);
            boolean relevant = document.properties().keySet().stream().anyMatch(SpringProperties::isResilience4j);
            if (relevant && String.join("", condition).contains("(")) {
                throw new UnreadableException(
                        null, "the profile expression " + condition + " has brackets; write it without them");
            }
            if (condition.isEmpty() || condition.stream().anyMatch(each -> holds(each, active))) {
                lay(document);
                if (relevant && !condition.isEmpty()) {
                    source.note("The settings for the profile " + String.join(", ", condition) + " were applied.");
                }
            } else if (relevant) {
                passedOver.addAll(condition);
            }
            if (relevant
                    && document.get("spring.config.activate.on-cloud-platform").isPresent()) {
                source.note("A document's on-cloud-platform condition was taken to hold.");
            }
        }
        if (!passedOver.isEmpty()) {
            source.note("Not read: the settings for the profiles " + Source.list(passedOver) + ", since the active"
                    + " ones are " + Source.list(active) + ". Name a profile to import its settings.");
        }
        if (!words("spring.config.import").isEmpty()) {
            source.note("The file imports other configuration, which was not read and may override it.");
        }
    }

    /** The profiles that have Resilience4j settings but are not active. */
    Set<String> passedOver() {
        return passedOver;
    }

    private void lay(SpringDocument document) {
        properties.putAll(document.properties());
    }

    private static boolean isResilience4j(String canonicalKey) {
        return canonicalKey.startsWith(SpringDocument.ROOT + ".");
    }

    private static List<String> condition(SpringDocument document) {
        Value current = document.get("spring.config.activate.on-profile");
        Value written = current.isPresent() ? current : document.get("spring.profiles");
        return written.isMapping() ? List.of() : written.words();
    }

    private Set<String> active(List<String> asked) {
        Set<String> active = new LinkedHashSet<>();
        asked.forEach(each -> active.addAll(new Value("profile", new Node.Scalar(1, each)).words()));
        if (active.isEmpty()) {
            words("spring.profiles.active").stream()
                    .filter(each -> !each.contains("${"))
                    .forEach(active::add);
        }
        active.addAll(words("spring.profiles.include"));
        if (active.isEmpty()) {
            List<String> fallback = words("spring.profiles.default");
            active.addAll(fallback.isEmpty() ? List.of("default") : fallback);
        }
        List<String> toExpand = new ArrayList<>(active);
        while (!toExpand.isEmpty()) {
            for (String member : words("spring.profiles.group." + toExpand.remove(toExpand.size() - 1))) {
                if (active.add(member)) {
                    toExpand.add(member);
                }
            }
        }
        return active;
    }

    private static boolean holds(String expression, Set<String> active) {
        return Arrays.stream(expression.split("\\|"))
                .anyMatch(all -> Arrays.stream(all.split("&"))
                        .map(String::strip)
                        .allMatch(term -> term.startsWith("!")
                                ? !active.contains(term.substring(1).strip())
                                : active.contains(term)));
    }

    private List<String> words(String key) {
        SpringDocument.Property property = properties.get(SpringDocument.canonical(key));
        return property == null || property.value() instanceof Node.Mapping
                ? List.of()
                : new Value(key, fill(property.value(), new HashSet<>())).words();
    }

    /** Every property under {@code resilience4j}, with its placeholders filled where the file allows. */
    List<SpringDocument.Property> ofResilience4j() {
        Set<String> defaulted = new LinkedHashSet<>();
        List<SpringDocument.Property> found = properties.entrySet().stream()
                .filter(each -> isResilience4j(each.getKey()))
                .map(Map.Entry::getValue)
                .map(each -> new SpringDocument.Property(each.key(), fill(each.value(), defaulted)))
                .toList();
        if (!defaulted.isEmpty()) {
            source.note("These placeholders took their defaults, and a deployment may set them otherwise: "
                    + Source.list(defaulted) + ".");
        }
        return found;
    }

    private Node fill(Node node, Set<String> defaulted) {
        if (node instanceof Node.Sequence list) {
            return new Node.Sequence(
                    list.line(),
                    list.items().stream().map(item -> fill(item, defaulted)).toList());
        }
        String text = textOf(node);
        if (text == null) {
            return node;
        }
        // What is left unfilled, in a cycle or otherwise, is refused if and when its value is needed.
        for (int i = 0; i < MOST_PLACEHOLDERS && text.length() <= LONGEST_FILLED; i++) {
            Matcher found = PLACEHOLDER.matcher(text);
            if (!found.find()) {
                break;
            }
            SpringDocument.Property named =
                    properties.get(SpringDocument.canonical(found.group(1).strip()));
            String value = named == null ? found.group(2) : textOf(named.value());
            if (value == null || value.length() > LONGEST_FILLED) {
                break;
            }
            if (named == null) {
                defaulted.add(found.group());
            }
            text = text.substring(0, found.start()) + value + text.substring(found.end());
        }
        return new Node.Scalar(node.line(), text);
    }

    private static @Nullable String textOf(Node node) {
        return node instanceof Node.Scalar scalar ? scalar.text() : null;
    }
}
