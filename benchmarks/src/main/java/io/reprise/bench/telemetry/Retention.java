package io.reprise.bench.telemetry;

import io.reprise.server.history.Archive;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The H2 file at full retention, and as it is then written to at the server's own pace. */
public final class Retention {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    /** From midnight these end in the evening, so that the steady hours include the ends of days. */
    private static final Duration IN_HOURS = Duration.ofDays(28).plusHours(21);

    private static final Duration IN_MINUTES = Duration.ofDays(2);

    private final Server server;
    private final boolean compacts;
    private final List<Double> saveMillis = new ArrayList<>();
    private double largestMegabytes;

    private Retention(Server server, boolean compacts) {
        this.compacts = compacts;
        this.server = server;
    }

    public static void main(String[] args) throws IOException, SQLException {
        List<String> sizes = new ArrayList<>(List.of(args));
        boolean json = sizes.remove("--json");
        if (!sizes.isEmpty() && !String.join(" ", sizes).matches("[1-9]\\d{0,3}0 [1-9]\\d{0,3}")) {
            System.err.println("usage: ./bench retention [ROUTES STEADY_HOURS] [--json]   (routes in tens)");
            System.exit(1);
        }
        int routes = sizes.isEmpty() ? 1_000 : Integer.parseInt(sizes.get(0));
        int steadyHours = sizes.isEmpty() ? 36 : Integer.parseInt(sizes.get(1));
        try (Server server = Server.temporary(routes)) {
            Server.print(new Retention(server, true).measure(steadyHours), json);
        }
    }

    private Map<String, Object> measure(int steadyHours) throws IOException {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("routes", server.services * Estate.ROUTES_EACH);
        fill();
        figures.put("fileMegabytesWhenFull", server.fileMegabytes());

        saveMillis.clear();
        Noise noise = new Noise((double) Archive.SAVE_EVERY.toSeconds());
        List<Double> steady = new ArrayList<>();
        for (int hour = 1; hour <= steadyHours; hour++) {
            run(noise, HOUR, Archive.SAVE_EVERY, Archive.SAVE_EVERY);
            if (hour % Math.max(1, steadyHours / 12) == 0) {
                steady.add(server.fileMegabytes());
            }
        }
        saveMillis.sort(null);
        figures.put("steadyHours", steadyHours);
        figures.put("fileMegabytesWhileSteady", steady);
        figures.put("fileMegabytesAtMost", largestMegabytes);
        figures.put("saveMillisMedian", saveMillis.get(saveMillis.size() / 2));
        figures.put("saveMillisAtMost", saveMillis.get(saveMillis.size() - 1));
        figures.put("chartMillisOneHour", server.chartMillis(HOUR));
        figures.put("chartMillisTwoDays", server.chartMillis(Duration.ofDays(2)));
        figures.put("chartMillisThirtyDays", server.chartMillis(Duration.ofDays(30)));
        Instant weekAgo = server.now.minus(Duration.ofDays(7));
        figures.put(
                "weekOfEveryRouteMillis",
                Server.medianMillis(5, run -> server.archive.history().totals(null, weekAgo, server.now)));
        return figures;
    }

    /** Gives a stopped server's database all the history that is kept, up to now. Returns the file's megabytes. */
    public static double fill(int routes, Path dataDirectory) throws IOException {
        try (Server server = new Server(routes, dataDirectory, Instant.now().minus(IN_HOURS.plus(IN_MINUTES)))) {
            // A month of turns at compacting is slow, and only shrinks the file.
            new Retention(server, false).fill();
            return server.fileMegabytes();
        }
    }

    /** At the server's pace this would take an hour, so what leaves no trace is skipped. */
    private void fill() throws IOException {
        run(new Noise(3_600), IN_HOURS, HOUR, Duration.ofDays(3));
        run(new Noise(60), IN_MINUTES, MINUTE, Duration.ofHours(4));
    }

    private void run(Noise noise, Duration length, Duration reportEvery, Duration saveEvery) throws IOException {
        long reports = length.dividedBy(reportEvery);
        for (long report = 1; report <= reports; report++) {
            server.now = server.now.plus(reportEvery);
            server.report(0, noise, reportEvery.compareTo(MINUTE) < 0 ? reportEvery : Duration.ZERO);
            server.traffic.age();
            if (report % saveEvery.dividedBy(reportEvery) == 0 || report == reports) {
                saveMillis.add(Server.millis(server.archive::save));
                server.compactFor(compacts ? saveEvery : Duration.ZERO);
                largestMegabytes = Math.max(largestMegabytes, server.fileMegabytes());
            }
        }
    }
}
