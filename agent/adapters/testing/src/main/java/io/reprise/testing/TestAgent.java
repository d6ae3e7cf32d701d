package io.reprise.testing;

import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.call.RetryEvent;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The real agent with local policies, virtual time, repeatable jitter and a record of its events. It contacts no server
 * and reads no snapshot, whatever the environment says, and needs no closing.
 */
public final class TestAgent {
    private final List<RetryEvent> events = new CopyOnWriteArrayList<>();
    private final SharedTime time = new SharedTime();
    private final Reprise reprise;

    /** With the built-in policies. */
    public TestAgent() {
        this(builder -> {});
    }

    /** With whatever {@code setUp} changes, such as {@code builder -> builder.policy("inventory", ...)}. */
    public TestAgent(Consumer<RepriseBuilder> setUp) {
        RepriseBuilder builder = Reprise.builder().service("test");
        setUp.accept(builder);
        reprise = builder.server((String) null)
                .snapshot(null)
                .time(time, new Random(0))
                .listener(this::record)
                .build();
    }

    private void record(RetryEvent event) {
        events.add(event);
        if (event instanceof RetryEvent.Retrying retry) {
            time.expectBackoff(retry.delay());
        }
    }

    /** Give this to the code under test. */
    public Reprise reprise() {
        return reprise;
    }

    /** Every event so far, oldest first. A call that succeeds at once has none. */
    public List<RetryEvent> events() {
        return List.copyOf(events);
    }

    public List<RetryEvent.Retrying> retries() {
        return eventsOf(RetryEvent.Retrying.class);
    }

    /** The calls that failed in the end, each with its reason. */
    public List<RetryEvent.Failed> failures() {
        return eventsOf(RetryEvent.Failed.class);
    }

    private <E extends RetryEvent> List<E> eventsOf(Class<E> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** How much virtual time has passed. A blocking call's waits pass by themselves. */
    public Duration elapsed() {
        return Duration.ofNanos(time.nanos());
    }

    /** Lets time pass, running on this thread the retries and timeouts that fall due. */
    public void advance(Duration duration) {
        time.advance(duration);
    }

    /** Waits for an asynchronous call, skipping its backoffs. Its attempts take the real time that they need. */
    public <T extends @Nullable Object> T await(CompletionStage<T> call)
            throws ExecutionException, InterruptedException {
        Future<T> future = call.toCompletableFuture();
        while (!future.isDone()) {
            time.skipNextBackoff();
        }
        return future.get();
    }
}
