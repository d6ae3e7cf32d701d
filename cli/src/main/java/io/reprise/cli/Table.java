package io.reprise.cli;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Text in aligned columns, one line a row. */
final class Table {
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;

    Table(String... headings) {
        widths = new int[headings.length];
        add(headings);
    }

    void add(String... cells) {
        List<String> row =
                Arrays.stream(cells).map(cell -> cell.replaceAll("\\s+", " ")).toList();
        rows.add(row);
        Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }

    void print(PrintStream out) {
        lines().forEach(out::println);
    }

    void printOr(String ifEmpty, PrintStream out) {
        (rows.size() == 1 ? List.of(ifEmpty) : lines()).forEach(out::println);
    }

    /** A time without its fraction of a second. */
    static String seconds(String time) {
        return time.replaceFirst("\\.\\d+", "");
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                line.append(row.get(column))
                        .append(" ".repeat(widths[column] - row.get(column).length() + 2));
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }
}
