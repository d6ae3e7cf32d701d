package io.reprise.bench.faults;

import io.reprise.bench.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.LogManager;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code ./bench faults}. It exits with 1 if anything fails or misses its target. */
public final class Faults {
    private static final String USAGE = "usage: ./bench faults [SCENARIO...] [--on h2|postgresql] [--short] [--kills N]"
            + " [--agents N] [--minutes N] [--json]\nScenarios: "
            + Arrays.stream(Scenario.values()).map(Scenario::word).collect(Collectors.joining(" "));

    private Faults() {}

    public static void main(String[] args) throws Exception {
        List<String> words = new ArrayList<>(List.of(args));
        boolean json = words.remove("--json");
        Scale base = words.remove("--short") ? Scale.SHORT : Scale.FULL;
        Scale scale = new Scale(
                number(words, "--kills", base.kills()),
                number(words, "--agents", base.agents()),
                number(words, "--minutes", base.minutes()));
        String on = option(words, "--on", "h2,postgresql");
        List<Engine> engines = Arrays.stream(Engine.values())
                .filter(engine -> List.of(on.split(",", -1)).contains(engine.word()))
                .toList();
        List<Scenario> scenarios = Arrays.stream(Scenario.values())
                .filter(scenario -> words.isEmpty() || words.contains(scenario.word()))
                .toList();
        require(words.isEmpty() || scenarios.size() == words.size());

        // Thousands of agents would each say that their server has gone.
        LogManager.getLogManager().reset();
        List<Findings> all = new ArrayList<>();
        for (Engine engine : engines) {
            all.addAll(run(
                    engine,
                    scenarios.stream().filter(each -> each != Scenario.SOAK).toList(),
                    scale));
        }
        if (scenarios.contains(Scenario.SOAK)) {
            all.addAll(sideBySide(engines, List.of(Scenario.SOAK), scale));
        }
        require(!all.isEmpty());
        boolean good = all.stream()
                .allMatch(each -> each.failures().isEmpty() && each.misses().isEmpty());
        if (json) {
            Figures.printJson(Map.of("scale", scale, "passed", good, "scenarios", all));
        } else {
            all.forEach(Faults::print);
        }
        System.exit(good ? 0 : 1);
    }

    /** On both databases at once, which is quicker and makes the timings worth less. */
    public static List<Findings> sideBySide(List<Scenario> scenarios, Scale scale) throws Exception {
        return sideBySide(List.of(Engine.values()), scenarios, scale);
    }

    private static List<Findings> sideBySide(List<Engine> engines, List<Scenario> scenarios, Scale scale)
            throws Exception {
        List<Callable<List<Findings>>> runs = new ArrayList<>();
        engines.forEach(engine -> runs.add(() -> run(engine, scenarios, scale)));
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Findings> all = new ArrayList<>();
            for (Future<List<Findings>> run : threads.invokeAll(runs)) {
                all.addAll(run.get());
            }
            return all;
        } finally {
            threads.shutdown();
        }
    }

    private static List<Findings> run(Engine engine, List<Scenario> wanted, Scale scale) throws Exception {
        List<Scenario> scenarios =
                wanted.stream().filter(each -> each.runsOn(engine)).toList();
        List<Findings> all = new ArrayList<>();
        if (!scenarios.isEmpty()) {
            try (Rig rig = new Rig(engine)) {
                rig.start();
                for (Scenario scenario : scenarios) {
                    Findings findings = new Findings(scenario.word(), engine.word());
                    run(scenario, rig, scale, findings);
                    all.add(findings);
                }
            }
        }
        return all;
    }

    private static void run(Scenario scenario, Rig rig, Scale scale, Findings findings) {
        long start = System.nanoTime();
        try {
            scenario.run(rig, scale, findings);
            rig.requireCurrent();
        } catch (Exception e) {
            findings.failures().add(e.toString());
        }
        rig.application.report(findings);
        findings.figure("seconds", Waits.secondsSince(start));
        System.err.printf(
                "%s on %s: %s in %.0f s%n",
                findings.scenario(), findings.database(), verdict(findings), Waits.secondsSince(start));
        if (!findings.failures().isEmpty()) {
            findings.failures().forEach(System.err::println);
            rig.nodes.forEach(node ->
                    node.lastLines().forEach(line -> System.err.println("  " + node.data.getFileName() + ": " + line)));
        }
    }

    private static String verdict(Findings findings) {
        return !findings.failures().isEmpty() ? "FAILED" : findings.misses().isEmpty() ? "passed" : "MISSED A TARGET";
    }

    private static void print(Findings findings) {
        System.out.printf("%n%s on %s: %s%n", findings.scenario(), findings.database(), verdict(findings));
        findings.figures().forEach((name, value) -> System.out.printf("  %-28s %10s%n", name, value));
        Stream.concat(findings.failures().stream(), findings.misses().stream())
                .forEach(line -> System.out.println("  " + line));
    }

    private static int number(List<String> words, String name, int otherwise) {
        String value = option(words, name, Integer.toString(otherwise));
        require(value.matches("[1-9]\\d{0,4}"));
        return Integer.parseInt(value);
    }

    /** Takes it out of the words. */
    private static String option(List<String> words, String name, String otherwise) {
        int at = words.indexOf(name);
        if (at < 0) {
            return otherwise;
        }
        words.remove(at);
        require(at < words.size());
        return words.remove(at);
    }

    private static void require(boolean understood) {
        if (!understood) {
            System.err.println(USAGE);
            System.exit(1);
        }
    }
}
