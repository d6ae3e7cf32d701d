package io.reprise.spring.rest;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpRequest;
import org.springframework.http.StreamingHttpOutputMessage;
import org.springframework.http.client.AbstractClientHttpRequest;
import org.springframework.http.client.ClientHttpRequest;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.util.FastByteArrayOutputStream;

/** A request that is only written down until it is executed, so that a streaming body stays a stream. */
final class DeferredRequest extends AbstractClientHttpRequest implements StreamingHttpOutputMessage {
    private final URI uri;
    private final HttpMethod method;
    private final Sender sender;
    private @Nullable Body body;
    private @Nullable FastByteArrayOutputStream written;

    interface Sender {
        ClientHttpResponse send(HttpRequest request, @Nullable Body body) throws IOException;
    }

    private DeferredRequest(URI uri, HttpMethod method, Sender sender) {
        this.uri = uri;
        this.method = method;
        this.sender = sender;
    }

    record Factory(Sender sender) implements ClientHttpRequestFactory {
        @Override
        public ClientHttpRequest createRequest(URI uri, HttpMethod method) {
            return new DeferredRequest(uri, method, sender);
        }
    }

    static Body repeatable(Body body) {
        return new Body() {
            @Override
            public void writeTo(OutputStream out) throws IOException {
                body.writeTo(out);
            }

            @Override
            public boolean repeatable() {
                return true;
            }
        };
    }

    @Override
    public HttpMethod getMethod() {
        return method;
    }

    @Override
    public URI getURI() {
        return uri;
    }

    @Override
    public void setBody(Body streamed) {
        body = streamed;
    }

    @Override
    protected OutputStream getBodyInternal(HttpHeaders headers) {
        if (written == null) {
            written = new FastByteArrayOutputStream();
            body = repeatable(written::writeTo);
        }
        return written;
    }

    @Override
    protected ClientHttpResponse executeInternal(HttpHeaders headers) throws IOException {
        return sender.send(this, body);
    }
}
