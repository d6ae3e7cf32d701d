package io.reprise.server.agents;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.vertx.core.Context;
import io.vertx.core.Promise;
import io.vertx.ext.web.RoutingContext;

/** The transport under one stream. All but {@link #run} must be called on its event loop. */
final class Line {
    private final Context loop;
    private final RoutingContext http;
    private final ServerCallStreamObserver<ServerMessage> call;
    private final Promise<Void> closed = Promise.promise();

    Line(Context loop, RoutingContext http, ServerCallStreamObserver<ServerMessage> call) {
        this.loop = loop;
        this.http = http;
        this.call = call;
        call.setOnCancelHandler(closed::tryComplete);
        // On the shared port gRPC never reports a client that has died, but the HTTP exchange does end.
        http.addEndHandler(ended -> run(closed::tryComplete));
    }

    void run(Runnable task) {
        loop.runOnContext(ignored -> task.run());
    }

    void runAfter(long millis, Runnable task) {
        loop.owner().setTimer(millis, timer -> task.run());
    }

    void whenReady(Runnable task) {
        call.setOnReadyHandler(task);
    }

    void whenClosed(Runnable task) {
        closed.future().onComplete(ignored -> task.run());
    }

    boolean isOpen() {
        return !closed.future().isComplete();
    }

    boolean isReady() {
        return isOpen() && call.isReady();
    }

    /** Drops the message if the agent is not reading, so that nothing piles up for it. */
    void send(ServerMessage message) {
        if (!isReady()) {
            return;
        }
        try {
            call.onNext(message);
        } catch (IllegalStateException e) {
            // A write that finds the agent gone ends the response there and then. Vert.x goes on to ask that response
            // whether it has room, which throws.
            if (!http.response().ended()) {
                throw e;
            }
            closed.tryComplete();
        }
    }

    void close(Status status) {
        boolean ready = isReady();
        if (!closed.tryComplete()) {
            return;
        }
        if (!ready) {
            // A status would wait for ever behind what the agent has not read.
            http.response().reset();
        } else if (status.isOk()) {
            call.onCompleted();
        } else {
            call.onError(status.asRuntimeException());
        }
    }
}
