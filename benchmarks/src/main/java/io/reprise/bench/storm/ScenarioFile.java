package io.reprise.bench.storm;

import io.reprise.bench.storm.Scenario.Fault;
import io.reprise.bench.storm.Scenario.Tier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads scenarios from YAML: a mapping of names to fields. */
final class ScenarioFile {
    private static final Duration MILLISECOND = Duration.ofMillis(1);
    private static final Duration LONGEST = Duration.ofMinutes(10);

    private final String source;

    private ScenarioFile(String source) {
        this.source = source;
    }

    /** The scenarios that run by default. */
    static List<Scenario> standard() {
        return builtIn("scenarios.yaml");
    }

    static Scenario named(String name) {
        List<Scenario> all = new ArrayList<>(standard());
        all.addAll(builtIn("more-scenarios.yaml"));
        return all.stream()
                .filter(scenario -> scenario.name().equals(name))
                .findAny()
                .orElseThrow(() -> new BadInputException("'" + name + "' is neither a file nor a scenario. There are: "
                        + String.join(", ", all.stream().map(Scenario::name).toList())));
    }

    static List<Scenario> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: " + e);
        }
    }

    private static List<Scenario> builtIn(String resource) {
        return read(resource, Objects.requireNonNull(ScenarioFile.class.getResourceAsStream(resource)));
    }

    static List<Scenario> read(String source, InputStream in) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        Node root;
        try {
            root = new Yaml(options).compose(new UnicodeReader(in));
        } catch (YAMLException e) {
            throw new BadInputException(source + " is not valid YAML in UTF-8: " + e.getMessage());
        }
        ScenarioFile file = new ScenarioFile(source);
        Map<String, Node> named = root == null ? Map.of() : file.entries(root, "the file");
        if (named.isEmpty()) {
            throw new BadInputException(source + " holds no scenario");
        }
        return named.entrySet().stream()
                .map(entry -> file.scenario(entry.getKey(), entry.getValue()))
                .toList();
    }

    private Scenario scenario(String name, Node node) {
        Fields fields = new Fields(name, node);
        Scenario scenario = new Scenario(
                name,
                fields.read("rate", "200", Values::rate),
                fields.read("processes", "10", Values::processes),
                chain(name, fields.take("chain")),
                fields.whole("leafCalls", "1", 1, 100),
                fields.whole("meshRetries", "0", 0, 5),
                fields.duration("linkDelay", "50ms", MILLISECOND),
                fields.read("serverAway", "false", Values::flag),
                fault(fields));
        fields.refuseTheRest();
        Fault fault = scenario.fault();
        if (!fault.stall().isZero() && fault.busy() == 0) {
            throw problem(node, name + ".stall needs a worker to stop: add 'busy', such as busy: 80%");
        }
        if (!fault.window().isZero() && Double.isInfinite(fault.serves())) {
            throw problem(node, name + ".window needs a quota: add 'serves', such as serves: 80%");
        }
        return scenario;
    }

    private static Fault fault(Fields fields) {
        return new Fault(
                fields.duration("lasts", "60s", Duration.ofSeconds(1)),
                fields.share("failing"),
                fields.read(
                        "serves",
                        "all",
                        text -> text.equals("all") ? Double.POSITIVE_INFINITY : Values.share(text, 1000)),
                fields.duration("burst", "100ms", MILLISECOND),
                fields.duration("window", "0", Duration.ZERO),
                fields.share("busy"),
                fields.duration("stall", "0", Duration.ZERO),
                fields.share("cutOff"),
                fields.share("blackHole"),
                fields.whole("falseFailures", "0", 0, 1_000_000));
    }

    private List<Tier> chain(String scenario, @Nullable Node node) {
        if (node == null) {
            return Scenario.chainOf(3);
        }
        List<Node> tiers = node instanceof SequenceNode list ? list.getValue() : List.of();
        if (tiers.isEmpty() || tiers.size() > Scenario.DEEPEST) {
            throw problem(node, scenario + ".chain must be a list of 1 to " + Scenario.DEEPEST + " tiers");
        }
        List<Tier> chain = new ArrayList<>();
        for (Tier usual : Scenario.chainOf(tiers.size())) {
            Fields fields = new Fields(scenario + ".chain[" + chain.size() + "]", tiers.get(chain.size()));
            Duration timeout = usual.attemptTimeout().compareTo(LONGEST) < 0 ? usual.attemptTimeout() : LONGEST;
            chain.add(new Tier(
                    fields.whole("retries", Integer.toString(usual.retries()), 0, 5),
                    fields.duration("attemptTimeout", timeout.toMillis() + "ms", MILLISECOND),
                    fields.read("agent", "true", Values::flag)));
            fields.refuseTheRest();
        }
        return List.copyOf(chain);
    }

    private Map<String, Node> entries(Node node, String what) {
        if (!(node instanceof MappingNode mapping)) {
            throw problem(node, what + " must be a mapping, as in 'my-storm: {failing: 30%}'");
        }
        Map<String, Node> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            String key = text(entry.getKeyNode(), "a name in " + what);
            if (entries.put(key, entry.getValueNode()) != null) {
                throw problem(entry.getKeyNode(), "'" + key + "' appears twice in " + what);
            }
        }
        return entries;
    }

    private String text(Node node, String what) {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue().strip();
        }
        throw problem(node, what + " must be a single value");
    }

    private BadInputException problem(Node node, String message) {
        return new BadInputException(source + ", line " + (node.getStartMark().getLine() + 1) + ": " + message);
    }

    /** One mapping's fields, each taken once, so that what is left over is unknown. */
    private final class Fields {
        private final String owner;
        private final Map<String, Node> left;
        private final List<String> known = new ArrayList<>();

        Fields(String owner, Node node) {
            this.owner = owner;
            left = entries(node, owner);
        }

        @Nullable
        Node take(String field) {
            known.add(field);
            return left.remove(field);
        }

        <T> T read(String field, String otherwise, Function<String, T> parse) {
            Node node = take(field);
            if (node == null) {
                return parse.apply(otherwise);
            }
            String written = text(node, owner + "." + field);
            try {
                return parse.apply(written);
            } catch (IllegalArgumentException e) {
                throw problem(node, owner + "." + field + " is '" + written + "', but " + e.getMessage());
            }
        }

        int whole(String field, String otherwise, int least, int most) {
            return read(field, otherwise, text -> (int) Values.whole(text, least, most));
        }

        double share(String field) {
            return read(field, "0", text -> Values.share(text, 100));
        }

        Duration duration(String field, String otherwise, Duration least) {
            return read(field, otherwise, text -> Values.duration(text, least, LONGEST));
        }

        void refuseTheRest() {
            left.forEach((field, node) -> {
                throw problem(node, owner + " has no field '" + field + "'. There are: " + String.join(", ", known));
            });
        }
    }
}
