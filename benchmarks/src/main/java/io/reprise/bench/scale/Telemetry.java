package io.reprise.bench.scale;

import static io.reprise.bench.Figures.rank;

import io.reprise.bench.Figures;
import io.reprise.bench.alert.Spikes;
import io.reprise.bench.telemetry.Estate;
import io.reprise.server.history.Archive;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** {@code ./bench telemetry}: whether one node counts every sample of a fleet's streams, and still alerts in time. */
public final class Telemetry {
    private static final int AGENTS_A_SERVICE = 10;

    /** Held here, or its level would be forgotten. */
    private static final Logger AGENT_LOG = Logger.getLogger("io.reprise");

    private Telemetry() {}

    /**
     * One size of fleet.
     *
     * @param cores of the server, on average
     * @param callsMissing reported, but not in the server's metrics a second after the last report
     */
    public record Row(
            int agents,
            long samplesPerSecond,
            long callsReported,
            long callsMissing,
            double alertSeconds,
            double slowestAlertSeconds,
            double cores,
            long heapMegabytes) {}

    public static void main(String[] args) throws Exception {
        Options options = Options.of(args, "telemetry [AGENTS...]", 1_000, 10_000);
        AGENT_LOG.setLevel(Level.SEVERE);
        List<Row> rows = new ArrayList<>();
        for (int agents : options.sizes()) {
            rows.add(run(new Crowd.Shape(agents / AGENTS_A_SERVICE, AGENTS_A_SERVICE, Estate.ROUTES_EACH)));
        }
        if (options.json()) {
            Figures.printJson(rows);
            return;
        }
        System.out.println("agents  samples/s        calls  missing  alert, s  slowest  cores  heap, MB");
        for (Row row : rows) {
            System.out.printf(
                    "%6d %10d %12d %8d %9.2f %8.2f %6.2f %9d%n",
                    row.agents,
                    row.samplesPerSecond,
                    row.callsReported,
                    row.callsMissing,
                    row.alertSeconds,
                    row.slowestAlertSeconds,
                    row.cores,
                    row.heapMegabytes);
        }
    }

    private static Row run(Crowd.Shape shape) throws Exception {
        try (Subject subject = new Subject(shape.services());
                Crowd crowd = new Crowd(shape)) {
            subject.connect(crowd);
            long began = System.nanoTime();
            long samplesBefore = crowd.samplesSent();
            Duration cpuBefore = subject.cpu();
            List<Double> alerts = Spikes.seconds(subject.installation, subject.installation);
            // So that a save of the history falls within the run.
            Thread.sleep(Math.max(0, Archive.SAVE_EVERY.toMillis() - (long) Times.millisSince(began)));
            crowd.stopReporting();
            double millis = Times.millisSince(began);
            double cores = subject.cpu().minus(cpuBefore).toMillis() / millis;
            crowd.requireConnected();
            Thread.sleep(1_000);
            long counted = callsIn(subject.get("/q/metrics"));
            return new Row(
                    shape.agents(),
                    Math.round((crowd.samplesSent() - samplesBefore) * 1_000 / millis),
                    crowd.callsReported(),
                    crowd.callsReported() - counted,
                    rank(alerts, 0.5),
                    rank(alerts, 1),
                    cores,
                    subject.liveMegabytes());
        }
    }

    private static long callsIn(String metrics) {
        return metrics.lines()
                .filter(line -> line.startsWith("reprise_calls_total{caller=\"service-"))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
