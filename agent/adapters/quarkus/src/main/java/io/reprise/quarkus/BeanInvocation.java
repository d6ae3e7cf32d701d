package io.reprise.quarkus;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.decision.Throwables;
import io.reprise.http.HttpCall;
import io.reprise.method.Invocation;
import io.vertx.core.Context;
import io.vertx.core.http.HttpClosedException;
import jakarta.interceptor.InvocationContext;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.net.SocketException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One invocation of a bean's annotated method. */
class BeanInvocation implements Invocation {
    final InvocationContext context;

    /** Null if the method blocks. */
    private final @Nullable EventLoop loop;

    private final @Nullable OuterTransaction transaction = OuterTransaction.current();

    BeanInvocation(InvocationContext context, @Nullable EventLoop loop) {
        this.context = context;
        this.loop = loop;
    }

    @Override
    public Object bean() {
        return context.getTarget();
    }

    @Override
    public @Nullable Object[] arguments() {
        return context.getParameters();
    }

    @Override
    public final @Nullable Object proceed(Attempt attempt) throws Exception {
        return loop == null ? run(attempt) : loop.start(() -> start(attempt));
    }

    @Nullable
    Object run(Attempt attempt) throws Exception {
        return context.proceed();
    }

    CompletableFuture<?> start(Attempt attempt) throws Exception {
        return Futures.start(context.proceed());
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        Failure failure = sparingTheLoop(classify(error, attempt));
        return transaction != null && transaction.isSpoiltBy(error) ? failure.oneShot() : failure;
    }

    private static Failure classify(Throwable error, Attempt attempt) {
        for (Throwable each : Throwables.withCauses(error)) {
            Response response = each instanceof WebApplicationException answered ? answered.getResponse() : null;
            if (response != null && HttpCall.isFailure(response.getStatus())) {
                attempt.readMarks(response::getHeaderString);
                return Failure.ofStatus(Integer.toString(response.getStatus()), error);
            }
        }
        return Failure.of(translate(error));
    }

    /** A blocking call's wait would stall every other request on the event loop. */
    final Failure sparingTheLoop(Failure failure) {
        return loop == null && Context.isOnEventLoopThread() ? failure.oneShot() : failure;
    }

    /** Vert.x has an exception of its own for a lost connection. */
    static Throwable translate(Throwable error) {
        boolean lost = Throwables.withCauses(error).stream().anyMatch(HttpClosedException.class::isInstance);
        return lost ? new SocketException().initCause(error) : error;
    }
}
