package io.reprise.okhttp;

import io.reprise.time.Timekeeper;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import okhttp3.Connection;
import okhttp3.Protocol;
import org.jspecify.annotations.Nullable;

/**
 * Finds out before a request is written that the peer has closed a pooled connection. Afterwards, that cannot be told
 * from a reply that was lost. Looking takes a millisecond, so connections in steady use are trusted.
 */
final class IdleConnections {
    /** Less than a server takes to restart or to give up on an idle connection. */
    private static final long TRUSTED_FOR_WRITES_NANOS = 20_000_000;

    /** A repeatable request has its policy's retries to fall back on. */
    private static final long TRUSTED_FOR_READS_NANOS = 1_000_000_000;

    /** Static, because clients share pools. */
    private static final Map<Connection, Long> LAST_USED = Collections.synchronizedMap(new WeakHashMap<>());

    private IdleConnections() {}

    static void used(@Nullable Connection connection) {
        if (isUnwatched(connection)) {
            LAST_USED.put(connection, Timekeeper.system().nanos());
        }
    }

    /** Closing it makes the request fail unsent, and OkHttp then takes another connection. */
    static boolean closeIfStale(@Nullable Connection connection, boolean repeatable) throws IOException {
        if (connection == null || !isUnwatched(connection)) {
            return false;
        }
        Long lastUsed = LAST_USED.get(connection);
        long trustedFor = repeatable ? TRUSTED_FOR_READS_NANOS : TRUSTED_FOR_WRITES_NANOS;
        if ((lastUsed != null && Timekeeper.system().nanos() - lastUsed < trustedFor)
                || isSilent(connection.socket())) {
            return false;
        }
        connection.socket().close();
        return true;
    }

    /** An HTTP/2 connection has a thread reading it, which notices by itself. */
    private static boolean isUnwatched(@Nullable Connection connection) {
        return connection != null && connection.protocol() == Protocol.HTTP_1_1;
    }

    /** Between requests, a peer sends nothing unless it is leaving. */
    private static boolean isSilent(Socket socket) {
        try {
            int timeout = socket.getSoTimeout();
            socket.setSoTimeout(1);
            try {
                socket.getInputStream().read();
                return false;
            } catch (SocketTimeoutException nothingCame) {
                socket.setSoTimeout(timeout);
                return true;
            }
        } catch (IOException reset) {
            return false;
        }
    }
}
