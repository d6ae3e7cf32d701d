package io.reprise.http.client;

import java.io.IOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A call's request body, which is sent again only where the bytes are sure to be the same. None is buffered. */
final class Upload {
    private static final Set<Class<?>> IN_MEMORY = Set.of(
            BodyPublishers.noBody().getClass(),
            BodyPublishers.ofString("").getClass(),
            BodyPublishers.ofByteArray(new byte[0]).getClass());

    /** By name, because making a sample would take a file. */
    private static final String FILE = "jdk.internal.net.http.RequestPublishers$FilePublisher";

    private static final long UNKNOWN = -1;

    private final @Nullable BodyPublisher body;
    private final AtomicReference<@Nullable BodyPublisher> reader = new AtomicReference<>();
    private final AtomicLong fileChecksum = new AtomicLong(UNKNOWN);
    private volatile boolean spoilt;

    Upload(@Nullable BodyPublisher body) {
        this.body = body;
    }

    /** Whether another attempt could not send the same bytes. */
    boolean isSpoilt() {
        return spoilt;
    }

    @Nullable
    BodyPublisher forAttempt() {
        return body == null || IN_MEMORY.contains(body.getClass()) ? body : new Guarded(body);
    }

    private final class Guarded implements BodyPublisher {
        private final BodyPublisher source;

        Guarded(BodyPublisher source) {
            this.source = source;
        }

        @Override
        public long contentLength() {
            return source.contentLength();
        }

        @Override
        public void subscribe(Flow.Subscriber<? super ByteBuffer> subscriber) {
            if (source.getClass().getName().equals(FILE)) {
                source.subscribe(new SameFile(subscriber, source.contentLength()));
                return;
            }
            // Even a supplier of streams may give the same drained one again.
            spoilt = true;
            reader.compareAndSet(null, this);
            if (equals(reader.get())) {
                source.subscribe(subscriber);
            } else {
                // An attempt that had been given up began to read after all.
                throw new IllegalStateException("An earlier attempt has read the request's body");
            }
        }
    }

    /** Withholds a file's last bytes if it differs from what was sent before, so that the request stays incomplete. */
    private final class SameFile implements Flow.Subscriber<ByteBuffer> {
        private final Flow.Subscriber<? super ByteBuffer> client;
        private final CRC32C checksum = new CRC32C();
        private Flow.@Nullable Subscription subscription;
        private long left;
        private boolean refused;

        SameFile(Flow.Subscriber<? super ByteBuffer> client, long length) {
            this.client = client;
            left = length;
        }

        @Override
        public void onSubscribe(Flow.Subscription reading) {
            subscription = reading;
            client.onSubscribe(reading);
        }

        @Override
        public void onNext(ByteBuffer bytes) {
            left -= bytes.remaining();
            checksum.update(bytes.duplicate());
            if (left == 0 && !isAsBefore() && subscription != null) {
                subscription.cancel();
                onError(new IOException("The request's file changed between attempts"));
            } else if (!refused) {
                client.onNext(bytes);
            }
        }

        private boolean isAsBefore() {
            long before = fileChecksum.compareAndExchange(UNKNOWN, checksum.getValue());
            return before == UNKNOWN || before == checksum.getValue();
        }

        @Override
        public void onError(Throwable error) {
            if (!refused) {
                refused = true;
                spoilt = true;
                client.onError(error);
            }
        }

        @Override
        public void onComplete() {
            if (!refused) {
                client.onComplete();
            }
        }
    }
}
