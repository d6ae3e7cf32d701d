package io.reprise.bench.storm;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** Draws four of the standard scenarios as an SVG: one row per strategy, one panel of bars per scenario. */
final class Chart {
    private static final List<Panel> PANELS = List.of(
            new Panel("outage-fleet", "The leaf is down", "load on it (lower is better)", Row::load, Chart::times),
            new Panel("shed-20-fleet", "It sheds 20%", "load on it (lower is better)", Row::load, Chart::times),
            new Panel(
                    "stall-fleet",
                    "It stalls for 5 s",
                    "recovery (lower is better)",
                    Row::recoverySeconds,
                    Chart::seconds),
            new Panel(
                    "flaky-50", "It fails 50% at random", "success (higher is better)", Row::success, Chart::percent));

    private static final int LEFT = 160;
    private static final int TOP = 118;
    private static final int PANEL = 190;
    private static final int BAR = 122;
    private static final int ROW = 28;
    private static final String OURS = "#0b6e5f";
    private static final String INK = "#1f2933";
    private static final String MUTED = "#5b6672";

    private final StringBuilder svg = new StringBuilder();

    private record Panel(
            String scenario,
            String title,
            String measure,
            ToDoubleFunction<Row> figure,
            DoubleFunction<String> label) {}

    private Chart() {}

    static List<String> scenarios() {
        return PANELS.stream().map(Panel::scenario).toList();
    }

    /** The rows must cover {@link #scenarios()}. */
    static String draw(List<Row> rows) {
        List<Strategy> strategies = rows.stream().map(Row::strategy).distinct().toList();
        int width = LEFT + PANELS.size() * PANEL + 4;
        int height = TOP + strategies.size() * ROW + 40;
        Chart chart = new Chart();
        chart.svg.append("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 " + width + " " + height
                + "\" width=\"" + width + "\" role=\"img\" font-family=\"system-ui, sans-serif\">\n"
                + "<title>Load, recovery and success under four faults, by retry strategy</title>\n");
        chart.box(0, 0, width, height, "#ffffff");
        chart.text(20, 34, 18, INK, true, "A chain of services retries a failing leaf");
        chart.text(20, 55, 13, MUTED, false, subtitle(rows.get(0)));
        for (Strategy strategy : strategies) {
            int y = TOP + strategies.indexOf(strategy) * ROW;
            boolean ours = strategy == Strategy.REPRISE;
            if (ours) {
                chart.box(12, y - 1, width - 24, ROW, "#e6f4f1");
            }
            chart.text(20, y + 18, 13, ours ? OURS : INK, ours, strategy.label);
        }
        for (Panel panel : PANELS) {
            List<Row> shown = rows.stream()
                    .filter(row -> row.scenario().name().equals(panel.scenario))
                    .toList();
            chart.panel(panel, LEFT + PANELS.indexOf(panel) * PANEL, shown, height - 18);
        }
        return chart.svg.append("</svg>\n").toString();
    }

    private static String subtitle(Row row) {
        int seeds = row.results().size();
        return String.format(
                Locale.ROOT,
                "Simulated at %,.0f calls a second, with the same caps for all and each peer's own throttle class. %s",
                row.scenario().rate(),
                seeds == 1 ? "One seed." : "Medians of " + seeds + " seeds.");
    }

    private void panel(Panel panel, int x, List<Row> rows, int footer) {
        text(x, TOP - 28, 14, INK, true, panel.title);
        text(x, TOP - 11, 12, MUTED, false, panel.measure);
        text(
                x,
                footer,
                11,
                MUTED,
                false,
                String.format(
                        Locale.ROOT,
                        "%,d processes a tier",
                        rows.get(0).scenario().processes()));
        double longest = rows.stream()
                .mapToDouble(panel.figure)
                .filter(Double::isFinite)
                .max()
                .orElse(1);
        boolean anyEndless = rows.stream().mapToDouble(panel.figure).anyMatch(Double::isInfinite);
        double scale = BAR / Math.max(1e-9, longest * (anyEndless ? 1.25 : 1));
        int y = TOP;
        for (Row row : rows) {
            double value = panel.figure.applyAsDouble(row);
            int length = (int) Math.max(1, Math.round(Math.min(BAR, value * scale)));
            boolean ours = row.strategy() == Strategy.REPRISE;
            box(x, y + 5, length, 16, ours ? OURS : Double.isFinite(value) ? "#9aa5b1" : "#d5dae0");
            text(x + length + 6, y + 18, 13, ours ? OURS : INK, ours, panel.label.apply(value));
            y += ROW;
        }
    }

    private void box(int x, int y, int width, int height, String fill) {
        svg.append("<rect x=\"" + x + "\" y=\"" + y + "\" width=\"" + width + "\" height=\"" + height
                + "\" rx=\"2\" fill=\"" + fill + "\"/>\n");
    }

    private void text(int x, int y, int size, String fill, boolean bold, String text) {
        svg.append("<text x=\"" + x + "\" y=\"" + y + "\" font-size=\"" + size + "\" fill=\"" + fill + "\""
                + (bold ? " font-weight=\"600\">" : ">") + text + "</text>\n");
    }

    private static String times(double load) {
        return String.format(Locale.ROOT, load < 3 ? "%.2fx" : "%.1fx", load);
    }

    private static String seconds(double seconds) {
        return Double.isInfinite(seconds) ? "never" : Math.round(seconds) + " s";
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
