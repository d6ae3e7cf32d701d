package io.reprise.link;

import io.reprise.engine.Log;
import io.reprise.proto.v1.LinkProto.Hello;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one stream open to some node of the server. To leave a node that has gone quiet, to go back to one that has
 * returned, or to take up a new token, it opens a second stream and gives up the first only once the second has
 * answered. On the link's thread.
 */
final class Connector implements Stream.Listener {
    private final Nodes nodes;
    private final Credentials credentials;
    private final LinkThread thread;
    private final Timing timing;
    private final Listener listener;

    private @Nullable Stream stream;
    private @Nullable Stream successor;
    private @Nullable Future<?> timer;
    private @Nullable Runnable whenClosed;
    private String refusedToken = "";

    interface Listener {
        Hello hello();

        /** This stream replaces any earlier one. It has said its hello. */
        void onStream(Stream stream);

        void onMessage(ServerMessage message);

        void onReady();

        /** While {@code allTried} is false, another node may yet answer. */
        void onLost(String problem, boolean allTried, @Nullable Throwable error);
    }

    Connector(Nodes nodes, Credentials credentials, LinkThread thread, Timing timing, Listener listener) {
        this.nodes = nodes;
        this.credentials = credentials;
        this.thread = thread;
        this.timing = timing;
        this.listener = listener;
    }

    void connect() {
        try {
            adopt(open(nodes.current(), credentials.token()));
        } catch (IOException e) {
            disconnect(String.valueOf(e.getMessage()), null);
        }
    }

    private Stream open(ServerAddress node, String token) throws IOException {
        Stream opened = new Stream(node, node.tls() ? credentials.tls() : null, token, listener.hello(), thread, this);
        opened.open(timing, nodes.handshakeNanos());
        return opened;
    }

    private void adopt(Stream next) {
        Stream previous = stream;
        stream = next;
        successor = null;
        abort(previous);
        nodes.moveTo(next.node);
        setTimer(nodes.reviewNanos(), this::review);
        listener.onStream(next);
    }

    private void review() {
        setTimer(nodes.reviewNanos(), this::review);
        if (stream == null || !stream.hasAnswered() || successor != null) {
            return;
        }
        try {
            String token = credentials.token();
            // A new token is tried on the node that is known to be up, unless that has refused it already.
            boolean rotated = !token.equals(stream.token);
            ServerAddress node = rotated && !token.equals(refusedToken) ? stream.node : nodes.preferred();
            if (rotated || !node.equals(stream.node)) {
                successor = open(node, token);
            }
        } catch (IOException e) {
            // The open stream is as good as it was. If it ends, the next try reports this.
        }
    }

    @Override
    public void onOverdue(Stream quiet) {
        if (!quiet.equals(stream) || !quiet.hasAnswered() || successor != null || whenClosed != null) {
            return;
        }
        ServerAddress node = nodes.other();
        try {
            if (!node.equals(quiet.node)) {
                successor = open(node, quiet.token);
            }
        } catch (IOException e) {
            // If the silence lasts, the next try reports this.
        }
    }

    @Override
    public void onMessage(Stream from, ServerMessage message) {
        if (from.equals(successor)) {
            adopt(from);
        }
        listener.onMessage(message);
    }

    @Override
    public void onReady() {
        listener.onReady();
    }

    @Override
    public void onEnd(Stream ended, String why) {
        if (!ended.equals(successor)) {
            disconnect(why, null);
            return;
        }
        successor = null;
        ended.abort();
        if (stream != null && !ended.token.equals(stream.token) && !ended.token.equals(refusedToken)) {
            refusedToken = ended.token;
            Log.write(Level.WARNING, "The token file has changed, but the old token stays in use for now: " + why);
        }
    }

    /** The link's own code threw, perhaps an {@link Error}: start afresh, as after any other failure. */
    void fail(Throwable error) {
        disconnect(error.toString(), error);
    }

    private void disconnect(String why, @Nullable Throwable error) {
        Stream ended = stream;
        Stream unwanted = successor;
        stream = null;
        successor = null;
        String problem = "No link to the Reprise server at " + nodes.current() + ": " + why;
        if (whenClosed == null) {
            long wait =
                    ended != null && ended.hasAnswered() ? nodes.afterLoss(ended.ageNanos()) : nodes.afterNoAnswer();
            setTimer(wait, this::connect);
        }
        try {
            listener.onLost(problem, nodes.allTried(), error);
            abort(ended);
            abort(unwanted);
        } finally {
            if (whenClosed != null) {
                whenClosed.run();
            }
        }
    }

    /** Lets the server read what was sent, for up to {@code graceNanos}. */
    void close(long graceNanos, Runnable done) {
        whenClosed = done;
        abort(successor);
        successor = null;
        if (stream == null || !stream.hasAnswered()) {
            disconnect("closed", null);
        } else {
            stream.finish();
            setTimer(graceNanos, () -> disconnect("closed", null));
        }
    }

    private static void abort(@Nullable Stream unwanted) {
        if (unwanted != null) {
            unwanted.abort();
        }
    }

    private void setTimer(long nanos, Runnable task) {
        if (timer != null) {
            timer.cancel(false);
        }
        timer = thread.schedule(nanos, task);
    }
}
