package io.reprise.spring.reactive;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.Resource;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpEntity;
import org.springframework.http.MediaType;
import org.springframework.http.ReactiveHttpOutputMessage;
import org.springframework.http.client.reactive.ClientHttpRequest;
import org.springframework.http.codec.HttpMessageWriter;
import org.springframework.http.codec.multipart.Part;
import org.springframework.http.codec.multipart.PartEvent;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.reactive.function.BodyInserter;
import org.springframework.web.reactive.function.BodyInserters;
import reactor.core.Fuseable;
import reactor.core.publisher.Mono;

/**
 * Finds out whether a WebClient request's body can be sent again. An inserter is opaque, so this watches what it hands to
 * the message writers: a plain value can be encoded anew, and anything else may be a stream that has been drained.
 */
final class WatchedUpload {
    private final BodyInserter<?, ? super ClientHttpRequest> body;
    private volatile boolean inserted;
    private volatile boolean sawValue;
    private volatile boolean sawStream;

    WatchedUpload(BodyInserter<?, ? super ClientHttpRequest> body) {
        this.body = body;
        sawValue = isEmpty();
    }

    private boolean isEmpty() {
        return body.equals(BodyInserters.empty());
    }

    boolean isDrained() {
        return inserted && (sawStream || !sawValue);
    }

    Mono<Void> insert(ClientHttpRequest message, BodyInserter.Context context) {
        inserted = true;
        return body.insert(message, isEmpty() ? context : new Watching(context));
    }

    private static boolean isValue(@Nullable Object body) {
        if (body instanceof Resource resource) {
            return !resource.isOpen();
        }
        if (body instanceof HttpEntity<?> part) {
            return isValue(part.getBody());
        }
        if (body instanceof Map<?, ?> parts) {
            return isValue(parts.values());
        }
        if (body instanceof Collection<?> items) {
            return items.stream().allMatch(WatchedUpload::isValue);
        }
        return !(body instanceof Publisher
                || body instanceof DataBuffer
                || body instanceof AutoCloseable
                || body instanceof Iterator
                || body instanceof Part
                || body instanceof PartEvent
                || (body != null && body.getClass().getName().startsWith("io.netty.")));
    }

    private void note(Publisher<?> source) {
        try {
            if (source instanceof Fuseable.ScalarCallable<?> just && isValue(just.call())) {
                sawValue = true;
                return;
            }
        } catch (Exception failedSource) {
            // The writer is about to report it.
        }
        sawStream = true;
    }

    private final class Watching implements BodyInserter.Context {
        private final BodyInserter.Context context;

        Watching(BodyInserter.Context context) {
            this.context = context;
        }

        @Override
        public List<HttpMessageWriter<?>> messageWriters() {
            List<HttpMessageWriter<?>> writers = new ArrayList<>();
            context.messageWriters().forEach(writer -> writers.add(new Writer<>(writer)));
            return writers;
        }

        @Override
        public Optional<ServerHttpRequest> serverRequest() {
            return context.serverRequest();
        }

        @Override
        public Map<String, Object> hints() {
            return context.hints();
        }
    }

    private final class Writer<T> implements HttpMessageWriter<T> {
        private final HttpMessageWriter<T> writer;

        Writer(HttpMessageWriter<T> writer) {
            this.writer = writer;
        }

        @Override
        public List<MediaType> getWritableMediaTypes() {
            return writer.getWritableMediaTypes();
        }

        @Override
        public boolean canWrite(ResolvableType type, @Nullable MediaType mediaType) {
            return writer.canWrite(type, mediaType);
        }

        @Override
        public Mono<Void> write(
                Publisher<? extends T> source,
                ResolvableType type,
                @Nullable MediaType mediaType,
                ReactiveHttpOutputMessage message,
                Map<String, Object> hints) {
            note(source);
            return writer.write(source, type, mediaType, message, hints);
        }
    }
}
