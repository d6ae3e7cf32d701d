package io.reprise.bench.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.bench.Figures;
import io.reprise.bench.telemetry.Estate;
import io.reprise.launcher.Api;
import io.reprise.launcher.LocalServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** {@code ./bench fanout}: from a save that changes every agent's policy to the last acknowledgement. */
public final class Fanout {
    private static final int AGENTS_A_SERVICE = 10;
    private static final int ROUTES_REPORTED = 2;
    private static final int MOST_ROUNDS = 100;
    private static final int SECONDS_TO_MEASURE = 15;
    private static final int SECONDS_TO_WARM_UP = 5;
    private static final int LONGEST_PAUSE_MILLIS = 50;

    private Fanout() {}

    /**
     * One server at one size.
     *
     * @param firstMillis the first save of all to be acknowledged, before any warming up
     * @param sent until the last agent has sent its acknowledgement
     * @param acknowledged until the server says that it has them all
     */
    public record Result(int rounds, double firstMillis, Times sent, Times acknowledged) {}

    public record Row(int agents, long heapMegabytes, int deliveryBytes, Result reprise, Result bareGrpc) {}

    private interface Step {
        void take(int round) throws IOException, InterruptedException;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Options options = Options.of(args, "fanout [AGENTS...]", 100, 1_000, 10_000);
        List<Row> rows = new ArrayList<>();
        for (int agents : options.sizes()) {
            rows.add(run(new Crowd.Shape(agents / AGENTS_A_SERVICE, AGENTS_A_SERVICE, ROUTES_REPORTED)));
        }
        if (options.json()) {
            Figures.printJson(rows);
            return;
        }
        System.out.printf("%35s%16s%16s%n", "", "sent, ms", "acknowledged");
        System.out.println("agents              rounds    first  median     p99  median     p99");
        for (Row row : rows) {
            print(row.agents, "Reprise", row.reprise, ", " + row.heapMegabytes + " MB of heap");
            print(row.agents, "bare gRPC", row.bareGrpc, "");
        }
    }

    private static void print(int agents, String server, Result result, String more) {
        System.out.printf(
                "%6d %-12s %6d %8.1f %s %s%s%n",
                agents, server, result.rounds, result.firstMillis, result.sent, result.acknowledged, more);
    }

    /** One after the other, since a process may not have the file descriptors for both crowds. */
    private static Row run(Crowd.Shape shape) throws IOException, InterruptedException {
        Result reprise;
        long heap;
        int bytes;
        try (Subject subject = new Subject(shape.services());
                Crowd crowd = new Crowd(shape)) {
            subject.connect(crowd);
            Api api = subject.installation.api();
            reprise = measure(crowd, round -> api.apply(Estate.template(2_000 + round)), round -> {
                while (api.get("agents/search?limit=1").required("current").asInt() < shape.agents()) {
                    crowd.requireConnected();
                    Thread.sleep(1);
                }
            });
            heap = subject.liveMegabytes();
            bytes = crowd.deliveryBytes();
        }
        return new Row(shape.agents(), heap, bytes, reprise, bare(shape, bytes));
    }

    private static Result bare(Crowd.Shape shape, int bytes) throws IOException, InterruptedException {
        Process server = LocalServer.serverJava(
                        Subject.HEAP, "-cp", System.getProperty("java.class.path"), BareServer.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader answers = server.inputReader(UTF_8);
                PrintWriter orders = new PrintWriter(server.outputWriter(UTF_8), true);
                Crowd crowd = new Crowd(shape)) {
            crowd.connect(Integer.parseInt(answers.readLine()), service -> "");
            return measure(crowd, round -> orders.println(bytes), round -> answers.readLine());
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    private static Result measure(Crowd crowd, Step send, Step awaitServer) throws IOException, InterruptedException {
        List<Double> sent = new ArrayList<>();
        List<Double> acknowledged = new ArrayList<>();
        double first = 0;
        int round = 0;
        for (int seconds : List.of(SECONDS_TO_WARM_UP, SECONDS_TO_MEASURE)) {
            sent.clear();
            acknowledged.clear();
            long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
            while (sent.size() < MOST_ROUNDS && System.nanoTime() - end < 0) {
                // So that saves meet every phase of the server's periodic work.
                Thread.sleep(ThreadLocalRandom.current().nextInt(LONGEST_PAUSE_MILLIS));
                long began = System.nanoTime();
                send.take(round);
                crowd.awaitAcknowledgements();
                sent.add(Times.millisSince(began));
                awaitServer.take(round);
                acknowledged.add(Times.millisSince(began));
                first = round++ == 0 ? acknowledged.get(0) : first;
            }
        }
        return new Result(sent.size(), first, Times.of(sent), Times.of(acknowledged));
    }
}
