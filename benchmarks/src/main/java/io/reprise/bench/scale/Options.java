package io.reprise.bench.scale;

import java.util.ArrayList;
import java.util.List;

/** A command line of sizes, in hundreds, and {@code --json}. */
record Options(List<Integer> sizes, boolean json) {
    /** Exits with the usage if it is anything else. */
    static Options of(String[] args, String usage, Integer... usualSizes) {
        List<String> sizes = new ArrayList<>(List.of(args));
        boolean json = sizes.remove("--json");
        if (!sizes.stream().allMatch(size -> size.matches("[1-9]\\d{0,2}00"))) {
            System.err.println("usage: ./bench " + usage + " [--json]   (in hundreds)");
            System.exit(1);
        }
        return new Options(
                sizes.isEmpty()
                        ? List.of(usualSizes)
                        : sizes.stream().map(Integer::valueOf).toList(),
                json);
    }
}
