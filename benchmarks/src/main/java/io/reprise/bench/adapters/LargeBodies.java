package io.reprise.bench.adapters;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.reprise.Reprise;
import io.reprise.bench.overhead.SuccessPath;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Moves a gigabyte through an adapter, in a JVM whose memory would hold only a sixteenth of it. */
public final class LargeBodies {
    static final String HEAP = "64m";

    private static final long SIZE = 1L << 30;
    private static final String UPLOAD = "upload";

    private LargeBodies() {}

    /** The seconds include starting the JVM. */
    public record Result(String adapter, String direction, double seconds, boolean streamed) {}

    static List<Result> measure(String adapter) throws IOException, InterruptedException {
        List<Result> results = new ArrayList<>();
        for (String direction : List.of(UPLOAD, "download")) {
            long start = System.nanoTime();
            // Direct memory has the same limit by default.
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx" + HEAP,
                            "-XX:+ExitOnOutOfMemoryError",
                            "-cp",
                            System.getProperty("java.class.path"),
                            LargeBodies.class.getName(),
                            adapter,
                            direction)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            boolean streamed = process.waitFor(3, TimeUnit.MINUTES) && process.exitValue() == 0;
            process.destroyForcibly();
            results.add(new Result(adapter, direction, (System.nanoTime() - start) / 1e9, streamed));
        }
        return results;
    }

    /** Exits with 0 only if every byte arrived. */
    public static void main(String[] args) throws Exception {
        AtomicLong arrived = new AtomicLong();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        server.createContext("/", exchange -> serve(exchange, arrived));
        server.start();
        try {
            URI uri = new URI(
                    "http", null, loopback.getHostAddress(), server.getAddress().getPort(), "/", null, null);
            Transfer transfer = (Transfer) Cases.named(args[0]);
            Reprise reprise = SuccessPath.agent();
            if (args[1].equals(UPLOAD)) {
                transfer.upload(reprise, uri, new Gigabyte());
            } else {
                arrived.set(transfer.download(reprise, uri));
            }
        } finally {
            server.stop(0);
        }
        System.exit(arrived.get() == SIZE ? 0 : 1);
    }

    /** Reads a stream to its end and closes it. */
    static long count(InputStream body) throws IOException {
        try (body) {
            return body.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static void serve(HttpExchange exchange, AtomicLong arrived) throws IOException {
        try (exchange) {
            if (exchange.getRequestMethod().equals("PUT")) {
                arrived.set(count(exchange.getRequestBody()));
                exchange.sendResponseHeaders(204, -1);
            } else {
                exchange.sendResponseHeaders(200, SIZE);
                new Gigabyte().transferTo(exchange.getResponseBody());
            }
        }
    }

    /** Its bytes are whatever the reader's buffer already held. */
    private static final class Gigabyte extends InputStream {
        private long left = SIZE;

        @Override
        public int read() {
            return read(new byte[1], 0, 1) < 0 ? -1 : 0;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            int count = (int) Math.min(length, left);
            left -= count;
            return count == 0 && length > 0 ? -1 : count;
        }
    }
}
