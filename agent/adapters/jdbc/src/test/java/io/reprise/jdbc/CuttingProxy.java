package io.reprise.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Relays connections to a loopback port, and cuts one in place of delivering a reply that contains a given text. */
final class CuttingProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());

    CuttingProxy(int port, String lostReply) throws IOException {
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                Socket server = new Socket(listener.getInetAddress(), port);
                inBackground(() -> relay(client, server, null));
                inBackground(() -> relay(server, client, lostReply));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    private static void relay(Socket from, Socket to, String cutAt) throws IOException {
        try (from;
                to) {
            byte[] buffer = new byte[8192];
            int length = from.getInputStream().read(buffer);
            while (length > 0 && (cutAt == null || !new String(buffer, 0, length, ISO_8859_1).contains(cutAt))) {
                to.getOutputStream().write(buffer, 0, length);
                length = from.getInputStream().read(buffer);
            }
        }
    }

    private static void inBackground(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (IOException closed) {
                // That is how each of them ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private interface Task {
        void run() throws IOException;
    }
}
