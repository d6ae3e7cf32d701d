package io.reprise.bench.scale;

import static io.reprise.bench.Figures.rank;

import io.reprise.bench.Figures;
import io.reprise.bench.alert.Spikes;
import io.reprise.bench.telemetry.Estate;
import io.reprise.server.history.Archive;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** {@code ./bench telemetry}: whether one node counts every sample of a fleet's streams, and still alerts in time. */
public final class Telemetry {
    private static final int AGENTS_A_SERVICE = 10;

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
            long counted = subject.callsCounted();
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
}
