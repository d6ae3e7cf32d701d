package io.reprise.bench.faults;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A loopback proxy in front of one port, which can fail as a network does. */
final class Relay implements AutoCloseable {
    private enum Mode {
        PASS,
        REFUSE,
        SWALLOW
    }

    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final int targetPort;
    private volatile Mode mode = Mode.PASS;

    Relay(int targetPort) throws IOException {
        this.targetPort = targetPort;
        Waits.daemon("relay", this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    /** The open connections carry nothing ever again, and neither end learns that the other has closed. */
    void halfOpen() {
        links.forEach(link -> link.dead = true);
    }

    /** The same, for new connections too. */
    void swallow() {
        mode = Mode.SWALLOW;
        halfOpen();
    }

    /** Cuts every connection, and each new one at once. */
    void refuse() {
        mode = Mode.REFUSE;
        links.forEach(Link::close);
    }

    /** For new connections. */
    void pass() {
        mode = Mode.PASS;
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                new Link(listener.accept()).open();
            } catch (IOException e) {
                // The listener is closed.
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        refuse();
    }

    private final class Link {
        private final Socket client;
        private final Socket server = new Socket();
        private final AtomicInteger openEnds = new AtomicInteger(2);
        volatile boolean dead;

        Link(Socket client) {
            this.client = client;
        }

        void open() {
            links.add(this);
            dead = mode == Mode.SWALLOW;
            if (mode == Mode.REFUSE) {
                close();
                return;
            }
            Waits.daemon("relay", () -> {
                connect();
                copy(client, server);
            });
        }

        private void connect() {
            if (dead) {
                openEnds.decrementAndGet();
                return;
            }
            try {
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), targetPort));
                Waits.daemon("relay", () -> copy(server, client));
            } catch (IOException e) {
                close();
            }
        }

        private void copy(Socket from, Socket to) {
            byte[] buffer = new byte[16_384];
            try {
                InputStream in = from.getInputStream();
                for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                    if (!dead) {
                        to.getOutputStream().write(buffer, 0, length);
                    }
                }
            } catch (IOException e) {
                // An end that breaks has closed.
            }
            if (openEnds.decrementAndGet() == 0 || !dead) {
                close();
            }
        }

        void close() {
            links.remove(this);
            try (client;
                    server) {
                dead = true;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
