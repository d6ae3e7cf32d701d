package io.reprise.bench.faults;

import io.reprise.bench.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Repeats the faults that leave the servers running, and compares their heaps and threads early and late. */
final class Soak {
    private static final Pattern THREADS = Pattern.compile("(?m)^Threads:\\s+(\\d+)");
    private static final Duration BETWEEN_FAULTS = Duration.ofSeconds(15);

    private Soak() {}

    private record Reading(double heapMegabytes, double threads) {
        static Reading of(long pid) throws IOException, InterruptedException {
            return new Reading(
                    Processes.liveMegabytes(pid),
                    Processes.number(THREADS, Files.readString(Path.of("/proc", Long.toString(pid), "status"))));
        }
    }

    static void run(Rig rig, Scale scale, Findings findings) throws Exception {
        List<Scenario> faults = rig.isEmbedded()
                ? List.of(Scenario.READ_ONLY_DISK, Scenario.HALF_OPEN, Scenario.RESTORE, Scenario.CORRUPT_CACHE)
                : List.of(Scenario.POSTGRES_STOPPED, Scenario.POSTGRES_HUNG, Scenario.RESTORE);
        Map<Long, List<Reading>> readings = new HashMap<>();
        long self = ProcessHandle.current().pid();
        long start = System.nanoTime();
        int rounds = 0;
        while (Waits.secondsSince(start) < scale.minutes() * 60.0 || rounds < 4) {
            Findings ofFault = new Findings("", "");
            Scenario fault = faults.get(rounds++ % faults.size());
            fault.run(rig, scale, ofFault);
            try (Edits edits = new Edits(rig.api(), Duration.ofMillis(500))) {
                Thread.sleep(BETWEEN_FAULTS.toMillis());
                edits.verify(ofFault);
            }
            findings.failures().addAll(ofFault.failures());
            for (String miss : ofFault.misses()) {
                findings.misses().add("fault " + rounds + ", " + fault.word() + ": " + miss);
            }
            for (long pid : Stream.concat(rig.nodes.stream().map(Node::pid), Stream.of(self))
                    .toList()) {
                readings.computeIfAbsent(pid, first -> new ArrayList<>()).add(Reading.of(pid));
            }
        }
        findings.figure("faults", rounds);
        readings.forEach((pid, series) -> compare(pid == self ? "agents" : "server", series, findings));
    }

    /** The first quarter is left out, as classes load and pools fill in it. */
    private static void compare(String whose, List<Reading> series, Findings findings) {
        int quarter = series.size() / 4;
        Reading early = mean(series.subList(quarter, 2 * quarter));
        Reading late = mean(series.subList(series.size() - quarter, series.size()));
        findings.figure(whose + "HeapMegabytes", late.heapMegabytes());
        findings.figure(whose + "Threads", late.threads());
        findings.target(
                whose + "HeapGrowthMegabytes",
                late.heapMegabytes() - early.heapMegabytes(),
                early.heapMegabytes() / 10);
        findings.target(whose + "ThreadGrowth", late.threads() - early.threads(), early.threads() / 10);
    }

    private static Reading mean(List<Reading> readings) {
        return new Reading(
                readings.stream().mapToDouble(Reading::heapMegabytes).average().orElseThrow(),
                readings.stream().mapToDouble(Reading::threads).average().orElseThrow());
    }
}
