package io.reprise.bench.footprint;

/** What this JVM holds. It uses no class or lambda whose loading would give a library a head start. */
final class Usage {
    private Usage() {}

    /** The least of a few readings: a thread that allocates just after a collection takes a whole buffer. */
    static long heapBytes() {
        Runtime runtime = Runtime.getRuntime();
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            System.gc();
            least = Math.min(least, runtime.totalMemory() - runtime.freeMemory());
        }
        return least;
    }

    static int threads() {
        return Thread.getAllStackTraces().size();
    }
}
