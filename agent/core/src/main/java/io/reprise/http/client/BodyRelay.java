package io.reprise.http.client;

import java.net.http.HttpResponse.BodySubscriber;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Passes a response's body from the client to a sink that may come later or never, and can cut it off at any time.
 *
 * <p>The client, the sink and a timer signal from different threads. Each only records its signal and calls
 * {@link #pump}, which one thread at a time runs, so client and sink are called in order and with no lock held.
 */
final class BodyRelay<T> implements BodySubscriber<T>, Flow.Subscription {
    /** Read while there is no sink. Most error bodies fit, so their connection is back in the pool for the retry. */
    private static final int READ_AHEAD_BYTES = 64 * 1024;

    /** Bounds the queue when the sink asks for everything at once. */
    private static final int MOST_ITEMS_ASKED = 16;

    private final Queue<List<ByteBuffer>> items = new ConcurrentLinkedQueue<>();
    private final AtomicInteger passes = new AtomicInteger();
    private final AtomicLong demand = new AtomicLong();
    private final AtomicLong itemsDue = new AtomicLong();
    private final AtomicLong bytesRead = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> error = new AtomicReference<>();
    private final CompletableFuture<T> body = new CompletableFuture<>();

    /** True once the client has sent all it will; false if it is no longer wanted to. */
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();

    private volatile Flow.@Nullable Subscription source;
    private volatile @Nullable BodySubscriber<T> sink;
    private volatile boolean complete;
    private volatile boolean sinkDone;
    private boolean sinkSubscribed;
    private boolean sourceCancelled;

    void feed(BodySubscriber<T> subscriber) {
        sink = subscriber;
        pump();
    }

    void whenOver(Runnable action) {
        CallFuture.onSuccess(over, ended -> action.run());
    }

    /** Fails the sink and closes the connection, unless the whole body has come. */
    void abort(Throwable why) {
        if (!complete) {
            fail(why, false);
        }
    }

    /** With no sink yet it is null at once, so that the client hands over the response. */
    @Override
    @SuppressWarnings("NullAway") // As with BodySubscribers.replacing(null).
    public CompletableFuture<T> getBody() {
        BodySubscriber<T> subscriber = sink;
        if (subscriber == null) {
            return CompletableFuture.completedFuture(null);
        }
        // Only now, with the body flowing: a mapping subscriber may block here until it has read it all.
        var parsed = subscriber.getBody();
        CallFuture.onSuccess(parsed, body::complete);
        CallFuture.onFailure(parsed, failure -> fail(failure, false));
        return body;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        source = subscription;
        pump();
    }

    @Override
    public void onNext(List<ByteBuffer> item) {
        item.forEach(bytes -> bytesRead.addAndGet(bytes.remaining()));
        items.add(item);
        itemsDue.decrementAndGet();
        pump();
    }

    @Override
    public void onComplete() {
        complete = true;
        over.complete(true);
        pump();
    }

    @Override
    public void onError(Throwable failure) {
        if (!complete) {
            fail(failure, true);
        }
    }

    @Override
    public void request(long more) {
        if (more <= 0) {
            fail(new IllegalArgumentException("A subscriber must request a positive number, not " + more), false);
            return;
        }
        demand.accumulateAndGet(more, (had, added) -> had + added < 0 ? Long.MAX_VALUE : had + added);
        pump();
    }

    @Override
    public void cancel() {
        sinkDone = true;
        over.complete(false);
        pump();
    }

    private void fail(Throwable why, boolean fromClient) {
        if (error.compareAndSet(null, why)) {
            over.complete(fromClient);
            // The sink hears first, so that a file is closed by the time the caller does.
            pump();
            body.completeExceptionally(why);
        }
    }

    private void pump() {
        if (passes.getAndIncrement() > 0) {
            return;
        }
        for (int missed = 1; missed > 0; missed = passes.addAndGet(-missed)) {
            try {
                signalSink();
            } catch (Throwable fromSink) {
                fail(fromSink, false);
            }
            signalSource();
        }
    }

    private void signalSink() {
        BodySubscriber<T> subscriber = sink;
        if (subscriber == null) {
            return;
        }
        if (!sinkSubscribed) {
            sinkSubscribed = true;
            subscriber.onSubscribe(this);
        }
        while (!sinkDone) {
            Throwable failure = error.get();
            if (failure != null) {
                sinkDone = true;
                subscriber.onError(failure);
            } else if (complete && items.isEmpty()) {
                sinkDone = true;
                subscriber.onComplete();
            } else if (demand.get() > 0 && !items.isEmpty()) {
                demand.decrementAndGet();
                subscriber.onNext(items.remove());
            } else {
                return;
            }
        }
    }

    private void signalSource() {
        Flow.Subscription subscription = source;
        if (subscription == null || sourceCancelled) {
            return;
        }
        if (over.isDone()) {
            sourceCancelled = !over.join();
            if (sourceCancelled) {
                subscription.cancel();
            }
            return;
        }
        long wanted = itemsDue.get() > 0 ? 0 : itemsWanted();
        if (wanted > 0) {
            itemsDue.addAndGet(wanted);
            subscription.request(wanted);
        }
    }

    private long itemsWanted() {
        if (sink == null) {
            return bytesRead.get() < READ_AHEAD_BYTES ? 1 : 0;
        }
        return items.isEmpty() ? Math.min(demand.get(), MOST_ITEMS_ASKED) : 0;
    }
}
