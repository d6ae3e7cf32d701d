package io.reprise.bench.footprint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs rivals in turn, a fresh JVM each. A probe prints its figures on one line, and gets the median of each. */
final class Probes {
    private Probes() {}

    /** Its heap is collected whole on demand, so that what is left is what is held. */
    static ProcessBuilder jvm(String classPath, Class<?> probe, Map<String, String> settings, String... arguments) {
        ProcessBuilder jvm = LocalServer.java(
                settings, "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-cp", classPath, probe.getName());
        jvm.command().addAll(List.of(arguments));
        return jvm;
    }

    static <R> Map<R, double[]> medians(List<R> rivals, int rounds, Function<R, ProcessBuilder> probe)
            throws IOException, InterruptedException {
        Map<R, List<double[]>> runs = new LinkedHashMap<>();
        for (int round = 1; round <= rounds; round++) {
            System.err.printf("round %d of %d%n", round, rounds);
            for (R rival : rivals) {
                runs.computeIfAbsent(rival, any -> new ArrayList<>()).add(run(probe.apply(rival)));
            }
        }
        Map<R, double[]> medians = new LinkedHashMap<>();
        runs.forEach((rival, figures) -> medians.put(
                rival,
                IntStream.range(0, figures.get(0).length)
                        .mapToDouble(i -> figures.stream()
                                .mapToDouble(each -> each[i])
                                .sorted()
                                .toArray()[rounds / 2])
                        .toArray()));
        return medians;
    }

    private static double[] run(ProcessBuilder probe) throws IOException, InterruptedException {
        Process process = probe.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String line = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("A probe failed");
        }
        return Arrays.stream(line.strip().split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
