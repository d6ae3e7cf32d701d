package io.reprise.method;

import io.reprise.call.Attempt;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Failure;
import io.reprise.decision.Throwables;
import io.reprise.engine.Judge;
import io.reprise.engine.Lane;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One invocation, translated to a call.
 *
 * @param subscribe null if the method blocks; otherwise see {@link AsyncType.Call#start}
 */
record MethodCall(
        Lane lane,
        List<Fallback> fallbacks,
        Invocation invocation,
        @Nullable Function<Object, CompletionStage<?>> subscribe)
        implements Judge<@Nullable Object> {

    @SuppressWarnings("NullAway") // It cannot see that the result's type is nullable here.
    @Nullable
    Object run() {
        return lane.run(invocation.intent(), this, this::proceed);
    }

    CompletableFuture<@Nullable Object> start() {
        CompletableFuture<@Nullable Object> call =
                lane.runAsync(invocation.intent(), this, attempt -> stageOf(proceed(attempt)));
        if (fallbacks.isEmpty()) {
            return call;
        }
        CompletableFuture<@Nullable Object> result = new CompletableFuture<>();
        relay(call, result);
        return result;
    }

    /** Unlike {@code thenCompose}, it passes a cancellation back and leaves exceptions unwrapped. */
    @SuppressWarnings("FutureReturnValueIgnored") // The actions never throw.
    private static void relay(CompletableFuture<?> from, CompletableFuture<@Nullable Object> to) {
        to.whenComplete((value, error) -> from.cancel(true));
        from.whenComplete((value, error) -> {
            if (error != null) {
                to.completeExceptionally(Throwables.unwrap(error));
            } else if (value instanceof LateAnswer late) {
                relay(late.answer, to);
            } else {
                to.complete(value);
            }
        });
    }

    private @Nullable Object proceed(Attempt attempt) {
        try {
            return invocation.proceed(attempt);
        } catch (Throwable error) {
            throw MethodCall.<RuntimeException>asItIs(error);
        }
    }

    private CompletionStage<?> stageOf(@Nullable Object returned) {
        return returned == null || subscribe == null
                ? CompletableFuture.completedFuture(returned)
                : subscribe.apply(returned);
    }

    @Override
    public @Nullable Failure ofResult(@Nullable Object result, Attempt attempt) {
        return invocation.ofResult(result, attempt);
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        Failure failure = invocation.ofError(error, attempt);
        // It would read as a reset, yet the answer that was lost may have been to a commit.
        return Throwables.withCauses(error).stream().anyMatch(MethodCall::isLostDatabaseConnection)
                ? failure.outcomeUnknown()
                : failure;
    }

    /** SQLState class 08, but for the two states that say that no connection was made. */
    private static boolean isLostDatabaseConnection(Throwable error) {
        String state = error instanceof SQLException sql ? sql.getSQLState() : null;
        return state != null && state.startsWith("08") && !state.equals("08001") && !state.equals("08004");
    }

    @Override
    public @Nullable Function<RetryEvent.Failed, @Nullable Object> fallback() {
        return fallbacks.isEmpty() ? null : this::answer;
    }

    private @Nullable Object answer(RetryEvent.Failed call) {
        try {
            for (Fallback fallback : fallbacks) {
                if (fallback.answers(call)) {
                    Object answer = fallback.invoke(invocation, call);
                    return subscribe == null ? answer : settled(stageOf(answer).toCompletableFuture());
                }
            }
        } catch (Throwable error) {
            throw MethodCall.<RuntimeException>asItIs(error);
        }
        Throwable error = call.error();
        throw error == null
                ? new IllegalStateException("A call to " + call.target() + " failed (" + call.cause()
                        + ") with no exception, and its fallback takes one")
                : MethodCall.<RuntimeException>asItIs(error);
    }

    /** A fallback that only passes the failure on has not answered, and the engine must hear of that. */
    private static @Nullable Object settled(CompletableFuture<?> answer) throws Throwable {
        try {
            return answer.isDone() ? answer.join() : new LateAnswer(answer);
        } catch (CompletionException e) {
            throw Throwables.unwrap(e);
        }
    }

    @SuppressWarnings("unchecked") // It reaches only the caller of the method that threw it.
    private static <E extends Throwable> RuntimeException asItIs(Throwable error) throws E {
        throw (E) error;
    }

    private record LateAnswer(CompletableFuture<?> answer) {}
}
