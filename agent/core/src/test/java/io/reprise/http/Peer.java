package io.reprise.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** An HTTP/1.1 server on a bare socket, which follows a script and records the complete requests that reach it. */
final class Peer implements AutoCloseable {
    static final Reply DROP = Socket::close;
    static final Reply SILENCE = socket -> {};
    static final Reply RESET = socket -> {
        socket.setSoLinger(true, 0);
        socket.close();
    };

    final List<Seen> seen = new CopyOnWriteArrayList<>();
    final List<Socket> connections = new CopyOnWriteArrayList<>();
    final AtomicInteger open = new AtomicInteger();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Reply> script;

    /** The last reply is repeated. */
    Peer(Reply... script) throws IOException {
        this.script = List.of(script);
        start(this::accept);
    }

    static Reply status(int status, String... headers) {
        return answer(status, "body of " + status, headers);
    }

    static Reply answer(int status, String body, String... headers) {
        return partial(status, body, body.length(), headers);
    }

    /** Promises {@code length} bytes, sends {@code body}, and leaves the connection open. */
    static Reply partial(int status, String body, int length, String... headers) {
        StringBuilder text = new StringBuilder("HTTP/1.1 " + status + " X\r\nContent-Length: " + length + "\r\n");
        for (String header : headers) {
            text.append(header).append("\r\n");
        }
        return socket -> socket.getOutputStream().write((text + "\r\n" + body).getBytes(ISO_8859_1));
    }

    URI uri(String path) {
        return URI.create("http://127.0.0.1:" + listener.getLocalPort() + path);
    }

    List<String> header(String name) {
        return seen.stream().map(each -> each.headers().get(name)).toList();
    }

    private static void start(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                connections.add(socket);
                open.incrementAndGet();
                start(() -> serve(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            InputStream in = new BufferedInputStream(socket.getInputStream());
            while (true) {
                seen.add(read(in));
                script.get(Math.min(seen.size(), script.size()) - 1).to(socket);
            }
        } catch (IOException closed) {
            open.decrementAndGet();
        }
    }

    private static Seen read(InputStream in) throws IOException {
        String requestLine = line(in);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            String[] parts = line.split(": ", 2);
            headers.merge(parts[0], parts[1], (first, second) -> first + "," + second);
        }
        StringBuilder body = new StringBuilder(text(in, Integer.parseInt(headers.getOrDefault("Content-Length", "0"))));
        for (int size = -1; headers.containsKey("Transfer-Encoding") && size != 0; line(in)) {
            size = Integer.parseInt(line(in), 16);
            body.append(text(in, size));
        }
        return new Seen(requestLine, headers, body.toString());
    }

    private static String text(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return new String(bytes, ISO_8859_1);
    }

    private static String line(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.write(next);
        }
        return line.toString(ISO_8859_1).stripTrailing();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : connections) {
            socket.close();
        }
    }

    record Seen(String requestLine, Map<String, String> headers, String body) {}

    interface Reply {
        void to(Socket socket) throws IOException;

        default Reply then(Reply next) {
            return socket -> {
                to(socket);
                next.to(socket);
            };
        }
    }
}
