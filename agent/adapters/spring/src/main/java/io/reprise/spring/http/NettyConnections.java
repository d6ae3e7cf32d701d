package io.reprise.spring.http;

import org.jspecify.annotations.Nullable;
import reactor.netty.Connection;
import reactor.netty.channel.ChannelOperations;

/** Breaks off a Reactor Netty response in a way that whoever is reading its body hears of. */
public final class NettyConnections {
    private NettyConnections() {}

    private static boolean ownsChannel(Connection connection) {
        return connection.equals(ChannelOperations.get(connection.channel()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the close.
    public static void cutOff(@Nullable Object response) {
        // A finished response's channel may be serving another request. Only its event loop can tell without a race.
        if (response instanceof Connection connection && ownsChannel(connection)) {
            connection.channel().eventLoop().execute(() -> {
                if (ownsChannel(connection)) {
                    connection.channel().close();
                }
            });
        }
    }
}
