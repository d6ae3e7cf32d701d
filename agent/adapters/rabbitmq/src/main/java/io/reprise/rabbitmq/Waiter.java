package io.reprise.rabbitmq;

import com.rabbitmq.client.Channel;
import io.reprise.engine.Delivery;
import io.reprise.engine.Engine;
import io.reprise.engine.Inbox;
import io.reprise.engine.Log;
import io.reprise.time.Timekeeper;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Sees a message through on its consumer's thread. It waits unacknowledged, which keeps both the message and the order.
 *
 * <p>The broker's timeout also runs for the messages prefetched behind it, so waiting is rationed per channel. When the
 * ration is used up the channel is closed: unlike a nack, that puts everything back in order in quorum queues too. A
 * returned message cannot be changed, so its progress is remembered here.
 */
final class Waiter {
    private static final long LONGEST_SLEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int MOST_REMEMBERED = 1000;

    private final Engine engine;
    private final Timekeeper time;
    private final Republisher republisher;
    private final long timeoutNanos;
    private final int mostReturns;
    private final Map<String, Inbox> inboxes = new ConcurrentHashMap<>();
    private final Map<Channel, Ration> rations = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<String, String> returned = Collections.synchronizedMap(new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
            return size() > MOST_REMEMBERED;
        }
    });

    Waiter(Engine engine, Republisher republisher, Duration consumerTimeout, int deliveryLimit) {
        this.engine = engine;
        this.republisher = republisher;
        time = engine.settings().time();
        timeoutNanos = TimeUnit.NANOSECONDS.convert(consumerTimeout);
        mostReturns = deliveryLimit / 2;
    }

    Inbox inbox(String queue) {
        Inbox inbox = inboxes.get(queue);
        return inbox != null ? inbox : inboxes.computeIfAbsent(queue, name -> new Inbox(engine, name));
    }

    /** Whether the message is to be acknowledged. If not, close its channel and handle nothing more from it. */
    boolean seeThrough(RabbitMessage message) {
        Parcel parcel = message.parcel;
        String remembered = parcel.delivery().getEnvelope().isRedeliver() && !returned.isEmpty()
                ? returned.remove(parcel.fingerprint())
                : null;
        Delivery delivery = inbox(parcel.queue()).resume(remembered != null ? remembered : parcel.progress());
        long wait = delivery.advance(message);
        if (wait == Delivery.DONE) {
            return true;
        }
        long start = time.nanos();
        Ration ration = rations.computeIfAbsent(message.channel, channel -> new Ration(timeoutNanos, start));
        try {
            if (waitInPlace(message, delivery, wait, start, ration.leftNanos(start))) {
                return true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            ration.spend(start, time.nanos());
        }
        returned.put(parcel.fingerprint(), delivery.progress());
        return false;
    }

    private boolean waitInPlace(RabbitMessage message, Delivery delivery, long firstWait, long start, long ration)
            throws InterruptedException {
        for (long wait = firstWait; wait != Delivery.DONE; wait = delivery.advance(message)) {
            if (message.isStopping()) {
                return false;
            }
            if (time.nanos() - start >= ration) {
                return message.parcel.returns() >= mostReturns && moveToEnd(message.parcel, delivery);
            }
            time.sleep(Math.min(wait, LONGEST_SLEEP_NANOS));
        }
        return true;
    }

    /** A quorum queue drops a message that is returned too often. Losing its place is the lesser harm. */
    private boolean moveToEnd(Parcel parcel, Delivery delivery) throws InterruptedException {
        try {
            republisher.moveToEnd(parcel, delivery.progress());
            Log.write(
                    Level.INFO, "A message of " + parcel.queue() + " neared its delivery limit, and moved to the end");
            return true;
        } catch (IOException | RuntimeException e) {
            Log.write(
                    Level.ERROR, "A message of " + parcel.queue() + " nears its delivery limit and cannot be moved", e);
            return false;
        }
    }
}
